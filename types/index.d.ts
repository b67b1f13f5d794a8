/// <reference path="./png.d.ts" />
export * from '../dist/types/kit/index.js';
