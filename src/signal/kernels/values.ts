/** Reading and writing one value of a curve. */

export function valueAt(curve: usize, index: i32): f32 {
  return load<f32>(curve + (index << 2));
}

export function setValue(curve: usize, index: i32, value: f32): void {
  store<f32>(curve + (index << 2), value);
}

/** For a filter's fading tail, which would otherwise end in the denormal numbers. Those are very slow. */
export function setFlushed(curve: usize, index: i32, value: f64): void {
  setValue(curve, index, abs(value) < 1e-15 ? 0 : <f32>value);
}
