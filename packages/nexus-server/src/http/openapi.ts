import { z } from 'zod';
import { version } from '../../package.json';
import { METERING_PREFIX, type Route, routes } from './routes.js';

const errorSchema = z.object({
  code: z.string(),
  message: z.string(),
  request_id: z.string(),
  reason: z.string().optional().describe('Why a body is unavailable'),
});

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described;
}

function asJson(schema: z.ZodType) {
  return { content: { 'application/json': { schema: jsonSchema(schema) } } };
}

function describe(route: Route) {
  const { properties = {}, required = [] } = jsonSchema(route.parameters);
  return {
    operationId: route.name,
    summary: route.summary,
    description: `Needs the permission ${route.permission}.`,
    parameters: Object.entries(properties).map(([name, schema]) => ({
      name,
      in: route.path.includes(`{${name}}`) ? 'path' : 'query',
      required: required.includes(name),
      schema,
    })),
    requestBody: route.body && { required: true, ...asJson(route.body) },
    responses: {
      200: { description: 'Success', ...asJson(route.reply) },
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

export function openApiDocument(): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Nexus', version },
    security: [{ key: [] }],
    paths: Object.fromEntries(
      routes.map((route) => [METERING_PREFIX + route.path, { [route.method]: describe(route) }]),
    ),
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: { Error: { description: 'A refusal or a failure', ...asJson(errorSchema) } },
    },
  };
}
