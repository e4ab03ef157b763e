import { IConnectionLost, type JupyterFrontEndPlugin } from '@jupyterlab/application';

import { button, element } from './dom';

const RESTART_ON_HUB = 'hub:restart';
const ASK_EVERY_MS = 3000;

export const connectionPlugin: JupyterFrontEndPlugin<IConnectionLost> = {
  id: 'fairmark:connection-lost',
  description: 'Tells of a lost connection without a dialog, which would take the keys.',
  provides: IConnectionLost,
  activate({ commands }) {
    let isLost = false;
    return async ({ contents }) => {
      if (isLost) return;
      isLost = true;
      // Not a notification, whose code JupyterLab fetches from the server when first it needs it.
      const notice = element(
        'div',
        { class: 'fm-lost', role: 'status' },
        'The Jupyter server does not answer. Still trying.',
        commands.hasCommand(RESTART_ON_HUB) &&
          button('Restart it', () => void commands.execute(RESTART_ON_HUB)),
      );
      document.body.append(notice);
      while (!(await contents.get('', { content: false }).catch(() => null))) {
        await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
      }
      notice.remove();
      isLost = false;
    };
  },
};
