import { BrowserWindow } from 'electron';

/** A chart is then 2,400 pixels wide: over 300 to the inch across a page. */
const SCALE = 3;

/** Runs in the window. As a picture, an SVG can run no script and load nothing. */
const paintingScript = (svg: string): string => `(async () => {
  const picture = new Image();
  picture.src = 'data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}';
  await picture.decode();
  const canvas = Object.assign(document.createElement('canvas'), { width: ${SCALE} * picture.width, height: ${SCALE} * picture.height });
  canvas.getContext('2d').drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png').split(',')[1];
})()`;

/** Gives the picture in base64. */
export async function svgToPng(svg: string): Promise<string> {
  const window = new BrowserWindow({
    show: false,
    webPreferences: { sandbox: true, offscreen: true, spellcheck: false },
  });
  try {
    await window.loadURL('about:blank');
    return await window.webContents.executeJavaScript(paintingScript(svg));
  } finally {
    window.destroy();
  }
}
