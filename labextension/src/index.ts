import { assignmentsPlugin, submitPlugin } from './assignments/plugin';
import { coursePlugin } from './course/plugin';
import { connectionPlugin } from './lost-connection';
import { markingPlugin } from './marking/plugin';
import { questionsPlugin } from './questions/plugin';
import { practicePlugin, quizOutputPlugin } from './quiz/plugin';
import { savingPlugin } from './saving/plugin';

export default [
  assignmentsPlugin,
  connectionPlugin,
  coursePlugin,
  markingPlugin,
  practicePlugin,
  questionsPlugin,
  quizOutputPlugin,
  savingPlugin,
  submitPlugin,
];
