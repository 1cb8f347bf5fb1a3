import { OTLP_JSON, PROTOBUF } from '@rainlib/nexus-otlp';
import * as z from 'zod';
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

/** OpenTelemetry's own specification has the messages, so they are only named here. */
function describeOtlp(signal: 'Trace' | 'Logs' | 'Metrics', summary: string) {
  const message = (description: string) => ({
    description,
    content: {
      [OTLP_JSON.contentType]: { schema: { type: 'object' } },
      [PROTOBUF.contentType]: {},
    },
  });
  return {
    post: {
      operationId: `export${signal}`,
      summary,
      description: 'Needs the permission metering.report. The body may be gzipped.',
      externalDocs: { url: 'https://opentelemetry.io/docs/specs/otlp/#otlphttp' },
      requestBody: { required: true, ...message(`An Export${signal}ServiceRequest`) },
      responses: {
        200: message(`An Export${signal}ServiceResponse, in the request's encoding`),
        default: message('A google.rpc.Status'),
      },
    },
  };
}

export function openApiDocument(): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Nexus', version },
    security: [{ key: [] }],
    paths: {
      ...Object.fromEntries(
        routes.map((route) => [METERING_PREFIX + route.path, { [route.method]: describe(route) }]),
      ),
      '/v1/traces': describeOtlp('Trace', 'Report OpenTelemetry spans'),
      '/v1/logs': describeOtlp('Logs', 'Report OpenTelemetry log records of model calls'),
      '/v1/metrics': describeOtlp('Metrics', 'Take OpenTelemetry metrics, and drop them'),
    },
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: { Error: { description: 'A refusal or a failure', ...asJson(errorSchema) } },
    },
  };
}
