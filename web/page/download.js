// Hands files to the user.

/** @type {(svg: Blob) => Promise<Blob | null>} */
async function rasterised(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @type {(name: string, text: string) => Promise<void>} For a PNG, the text is SVG. */
export async function download(name, text) {
  const isPng = name.endsWith(".png");
  const blob = new Blob([text], { type: isPng ? "image/svg+xml" : "application/octet-stream" });
  const href = URL.createObjectURL((isPng && (await rasterised(blob))) || blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
