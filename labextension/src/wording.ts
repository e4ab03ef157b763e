/** Puts times, counts and scores into words. A time's zone is named, so that nobody guesses. */

const LOCAL: Intl.DateTimeFormatOptions = {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
};

export function localTime(time: string, options: Intl.DateTimeFormatOptions = {}): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString(undefined, { ...LOCAL, year, ...options });
}

/** Rounded down, so that it never promises more time than there is. */
export function fromNow(time: string): string {
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  const words = new Intl.RelativeTimeFormat('en');
  if (Math.abs(minutes) < 120) return words.format(Math.trunc(minutes), 'minute');
  if (Math.abs(minutes) < 48 * 60) return words.format(Math.trunc(minutes / 60), 'hour');
  return words.format(Math.trunc(minutes / (24 * 60)), 'day');
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export const shortScore = (score: number) => String(Number(score.toFixed(2)));
