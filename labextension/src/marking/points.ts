/** Reads and words numbers of points. What a marking is worth is the server's to say. */

export function rounded(points: number): number {
  return Number(points.toFixed(6));
}

export function signed(points: number): string {
  return points < 0 ? `−${rounded(-points)}` : `+${rounded(points)}`;
}

/** 1.5 or 1,5; NaN for anything else. */
export function parsePoints(text: string): number {
  const plain = text.trim().replace(',', '.').replace('−', '-');
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}
