// Media queries, answered for a workstation's screen.
import { pixelsOf } from './declarations.ts';

const SCREEN = { width: 1280, height: 900 };
const TRUE_FEATURES =
  /^(?:color|hover|hover:hover|pointer:fine|orientation:landscape|prefers-color-scheme:light)$/;

function hasFeature(feature: string): boolean {
  const [, limit, side, sign, length] =
    /^(?:(min|max)-)?(?:device-)?(width|height)(:|[<>]=?)(.+)$/.exec(feature) ?? [];
  if (!side) return TRUE_FEATURES.test(feature);
  const spare = SCREEN[side as keyof typeof SCREEN] - pixelsOf(length);
  return limit === 'min' || sign.startsWith('>') ? spare >= 0 : spare <= 0;
}

export function isForScreen(queries = ''): boolean {
  return queries
    .toLowerCase()
    .split(',')
    .some((query) => {
      const [type, ...features] = query.replace(/\s+/g, '').split('(');
      const fits =
        /^(?:only|not)?(?:(?:all|screen)(?:and)?)?$/.test(type) &&
        features.every((feature) => hasFeature(feature.split(')')[0]));
      return fits !== type.startsWith('not');
    });
}
