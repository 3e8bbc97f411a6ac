// Puts a worker's image on a canvas.

export function showImage(canvas: HTMLCanvasElement, image: ImageBitmap, ratio: number): void {
  const { width, height } = image;
  // One image pixel to each device pixel, or the browser would resample and blur it.
  const style = `width: ${width / ratio}px; height: ${height / ratio}px;`;
  if (canvas.width !== width || canvas.height !== height || canvas.dataset.style !== style) {
    Object.assign(canvas, { width, height });
    canvas.style.cssText = canvas.dataset.style = style;
  }
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(image);
}

/** Calls back now, and whenever the element's size or the pixel ratio changes. */
export function watchPixels(element: HTMLElement, changed: () => void): void {
  const followRatio = (): void => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, {
      once: true,
    });
    changed();
  };
  followRatio();
  new ResizeObserver(changed).observe(element);
}
