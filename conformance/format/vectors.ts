import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { inputSchemas, type Kind, type Question } from './kinds.js';

export const LANGUAGES = ['typescript', 'python', 'go'] as const;
export type Language = (typeof LANGUAGES)[number];

/** A name is a row of a test report. */
const MAX_NAME_LENGTH = 80;

const skip = z.partialRecord(z.enum(LANGUAGES), z.string().min(1)).meta({ id: 'skip' });
const expected = z
  .record(z.string(), z.unknown())
  .refine((members) => Object.keys(members).length > 0, 'An empty expectation matches anything.')
  .meta({ id: 'expected', minProperties: 1 });

/** The source of the kind's file in schemas/. */
export function fileSchemaOf(kind: string, input: z.ZodObject) {
  const someInput = input.partial().meta({ id: `${kind}_input` });
  return z.strictObject({
    kind: z.literal(kind),
    description: z.string().min(1),
    skip: skip.optional(),
    defaults: someInput.optional(),
    cases: z
      .array(
        z.strictObject({
          name: z.string().min(1).max(MAX_NAME_LENGTH),
          input: someInput,
          expect: expected,
          expect_in: z.partialRecord(z.enum(LANGUAGES), expected).optional(),
          skip: skip.optional(),
        }),
      )
      .min(1),
  });
}

type FileSchema = ReturnType<typeof fileSchemaOf>;

const vectorFileSchema = z.discriminatedUnion(
  'kind',
  Object.entries(inputSchemas).map(([kind, input]) => fileSchemaOf(kind, input)) as [FileSchema],
);

export interface Vector extends Question {
  kind: Kind;
  /** The file's path in the index. */
  file: string;
  name: string;
  skip: Partial<Record<Language, string>>;
  expected(language: Language): unknown;
}

function readJson(path: string): unknown {
  return JSON.parse(readFileSync(new URL(`../${path}`, import.meta.url), 'utf8'));
}

function validate<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const { error } = schema.safeParse(value);
  if (error) throw new Error(`${where} is not a valid vector:\n${z.prettifyError(error)}`);
  // The value as written: parsing would put its members in the schema's order.
  return value as T;
}

export function indexedFiles(): string[] {
  return z.strictObject({ files: z.array(z.string()) }).parse(readJson('index.json')).files;
}

/** Every case of every file in the index, checked, and with its file's defaults applied. */
export function loadVectors(): Vector[] {
  return indexedFiles().flatMap((file) => {
    const suite = validate(vectorFileSchema, readJson(file), file);
    const kind = suite.kind as Kind;
    return suite.cases.map((vector) => ({
      kind,
      file,
      name: vector.name,
      input: validate<Question['input']>(
        inputSchemas[kind],
        { ...suite.defaults, ...vector.input },
        `${file}: ${vector.name}`,
      ),
      skip: { ...suite.skip, ...vector.skip },
      expected: (language) => vector.expect_in?.[language] ?? vector.expect,
    }));
  });
}
