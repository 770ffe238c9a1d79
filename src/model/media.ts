const MEDIA =
  /\.(png|jpe?g|gif|webp|avif|heic|ico|bmp|tiff?|mp[34]|m4[av]|mov|webm|wav|ogg|flac|[ot]tf|woff2?|eot)$/i;

/** Whether a file is named as a picture, a recording or a font. */
export const isMediaName = (path: string) => MEDIA.test(path);
