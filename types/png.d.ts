declare module '*.png' {
  /** The picture as a sprite: light pixels are lit, and transparent ones are clear. */
  const picture: import('oledcade').Sprite;
  export default picture;
}
