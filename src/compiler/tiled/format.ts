// The parts of Tiled's JSON map format that a level needs (doc.mapeditor.org, "JSON Map Format").
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { unzipSync } from 'node:zlib';
import * as z from 'zod/mini';
import type { TileKind } from '../../kit/level.ts';

const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_GROUP_DEPTH = 16;

const COUNT = z.int().check(z.minimum(0));
const SIZE = z.int().check(z.minimum(1));
const TEXT = z.optional(z.string());
/** Tiled 1.9 alone writes a class as `class`, and the others as `type`. */
const CLASS = { type: TEXT, class: TEXT };
const PLACE = z._default(z.number(), 0);

export const MAP = z.object({
  orientation: z._default(z.string(), 'orthogonal'),
  infinite: z._default(z.boolean(), false),
  width: COUNT,
  height: COUNT,
  tilewidth: SIZE,
  tileheight: SIZE,
  layers: z.array(z.unknown()),
  tilesets: z.array(z.looseObject({ firstgid: SIZE, source: TEXT })),
});

const PROPERTIES = z._default(z.array(z.object({ name: z.string(), value: z.unknown() })), []);
const TILE = z.object({ id: COUNT, ...CLASS, image: TEXT, properties: PROPERTIES });
const FACTOR = z._default(z.number(), 1);

export const TILESET = z.object({
  tilewidth: SIZE,
  tileheight: SIZE,
  image: TEXT,
  margin: z._default(COUNT, 0),
  spacing: z._default(COUNT, 0),
  transparentcolor: z.optional(z.string().check(z.regex(/^#?([\da-f]{2}){3,4}$/i))),
  tileoffset: z._default(z.object({ x: PLACE, y: PLACE }), { x: 0, y: 0 }),
  objectalignment: z._default(z.string(), 'unspecified'),
  properties: PROPERTIES,
  tiles: z._default(z.array(TILE), []),
});

const OBJECT = z.object({
  ...CLASS,
  name: TEXT,
  gid: z.optional(COUNT),
  x: PLACE,
  y: PLACE,
  width: PLACE,
  height: PLACE,
  rotation: PLACE,
  visible: z._default(z.boolean(), true),
  template: TEXT,
  properties: PROPERTIES,
});

const LAYER = z.object({
  type: z.enum(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: z._default(z.string(), ''),
  visible: z._default(z.boolean(), true),
  opacity: FACTOR,
  offsetx: PLACE,
  offsety: PLACE,
  parallaxx: FACTOR,
  parallaxy: FACTOR,
  properties: PROPERTIES,
  data: z.optional(z.union([z.string(), z.array(z.uint32())])),
  compression: TEXT,
  objects: z._default(z.array(OBJECT), []),
  layers: z._default(z.array(z.unknown()), []),
});

export type TiledMap = z.infer<typeof MAP>;
export type Tileset = z.infer<typeof TILESET>;
export type TiledObject = z.infer<typeof OBJECT>;
export type Solid = TileKind['solid'];
export type Layer = z.infer<typeof LAYER> & { readonly solid: Solid };

export function readJson(file: string): unknown {
  const name = basename(file);
  if (statSync(file).size > MAX_FILE_BYTES) throw new Error(`${name} is over the limit of 4 MB.`);
  const text = readFileSync(file, 'utf8').trim();
  if (text.startsWith('<')) {
    throw new Error(`${name} is XML. In Tiled, save a map as .tmj, and embed its tilesets or save them as .tsj.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${name} is not whole JSON in UTF-8. Save it again from Tiled.`);
  }
}

export function fieldsOf<Fields>(schema: z.ZodMiniType<Fields>, json: unknown, noun: string): Fields {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const field = error.issues[0].path.join('.');
  throw new Error(
    `This is not a Tiled ${noun}${field && `: "${field}" is missing or has a value that it cannot have`}.`,
  );
}

/** The custom property `solid`, if it is there. `owner` is for the message. */
export function solidIn(properties: Layer['properties'], owner: string): Solid {
  const solid = properties.find(({ name }) => name.toLowerCase() === 'solid')?.value;
  if (solid === undefined || solid === true || solid === false || solid === 'top') return solid;
  throw new Error(`The property "solid" of ${owner} must be a bool, or the string top.`);
}

/** From the bottom up, with groups opened and what they set passed down. */
export function openedLayers(layers: readonly unknown[], group?: Layer, depth = 0): Layer[] {
  if (depth > MAX_GROUP_DEPTH) throw new Error(`Groups of layers go at most ${MAX_GROUP_DEPTH} deep.`);
  return layers.flatMap((json) => {
    const own = fieldsOf(LAYER, json, 'layer');
    const layer: Layer = {
      ...own,
      visible: own.visible && own.opacity > 0 && (group?.visible ?? true),
      offsetx: own.offsetx + (group?.offsetx ?? 0),
      offsety: own.offsety + (group?.offsety ?? 0),
      parallaxx: own.parallaxx * (group?.parallaxx ?? 1),
      parallaxy: own.parallaxy * (group?.parallaxy ?? 1),
      solid: solidIn(own.properties, `the layer "${own.name}"`) ?? group?.solid,
    };
    return layer.type === 'group' ? openedLayers(layer.layers, layer, depth + 1) : layer;
  });
}

/** The global ID of each cell's tile, with its flags. */
export function cellsOf({ name, data = [], compression }: Layer, count: number): readonly number[] {
  if (compression === 'zstd')
    throw new Error(`The layer "${name}" is Zstandard. In the map's properties, set Tile Layer Format to CSV.`);
  const cells = typeof data === 'string' ? unpacked(data, !!compression, count) : data;
  if (cells.length !== count)
    throw new Error(`The layer "${name}" is damaged: it does not have the map's ${count} cells.`);
  return cells;
}

/** Gives no cells for data that is damaged. */
function unpacked(base64: string, isCompressed: boolean, count: number): number[] {
  try {
    const packed = Buffer.from(base64, 'base64');
    const bytes = isCompressed ? unzipSync(packed, { maxOutputLength: count * 4 }) : packed;
    return Array.from({ length: Math.ceil(bytes.length / 4) }, (_, cell) => bytes.readUInt32LE(cell * 4));
  } catch {
    return [];
  }
}
