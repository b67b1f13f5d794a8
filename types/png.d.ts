declare module '*.png' {
  /** The picture as a sprite: light pixels are lit, and transparent ones are clear. */
  const picture: import('oledcade').Sprite;
  export default picture;
}

declare module '*.tmj' {
  /** A map from the Tiled editor as a level, with the pictures of its tiles. */
  const map: import('oledcade').Level;
  export default map;
}
