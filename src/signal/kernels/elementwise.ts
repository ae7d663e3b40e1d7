/** Arithmetic on whole curves. Both kernels run on to the next multiple of four values. */
import { exp2, log2 } from "./logarithm";
import {
  ABOVE,
  ABSOLUTE,
  ADD,
  DIVIDE,
  LARGER,
  LOG2,
  MULTIPLY,
  NEGATE,
  ONE_MINUS,
  SQUARE,
  SQUARE_ROOT,
  SUBTRACT,
} from "./operations";

/** Combines curve `a` with curve `b` or, when that address is 0, with the constant. */
export function combine(operation: i32, output: usize, a: usize, b: usize, constant: f32, count: i32): void {
  const bytes: usize = count << 2;
  const ones = f32x4.splat(1);
  let y = f32x4.splat(constant);
  let at: usize = 0;
  do {
    const x = v128.load(a + at);
    if (b) y = v128.load(b + at);
    if (operation === MULTIPLY) v128.store(output + at, f32x4.mul(x, y));
    else if (operation === ADD) v128.store(output + at, f32x4.add(x, y));
    else if (operation === SUBTRACT) v128.store(output + at, f32x4.sub(x, y));
    else if (operation === ABOVE) v128.store(output + at, v128.and(f32x4.gt(x, y), ones));
    else if (operation === DIVIDE) v128.store(output + at, f32x4.div(x, y));
    else v128.store(output + at, operation === LARGER ? f32x4.pmax(x, y) : f32x4.pmin(x, y));
    at += 16;
  } while (at < bytes);
}

export function transform(operation: i32, output: usize, input: usize, count: i32): void {
  const bytes: usize = count << 2;
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(input + at);
    if (operation === SQUARE) v128.store(output + at, f32x4.mul(x, x));
    else if (operation === NEGATE) v128.store(output + at, f32x4.neg(x));
    else if (operation === ONE_MINUS) v128.store(output + at, f32x4.sub(f32x4.splat(1), x));
    else if (operation === ABSOLUTE) v128.store(output + at, f32x4.abs(x));
    else if (operation === SQUARE_ROOT) v128.store(output + at, f32x4.sqrt(x));
    else if (operation === LOG2) v128.store(output + at, log2(x));
    else v128.store(output + at, exp2(x));
  }
}
