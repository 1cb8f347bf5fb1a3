import { LangfuseSpanProcessor } from '@langfuse/otel';
import { setLangfuseTracerProvider, startObservation } from '@langfuse/tracing';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
import { BATCH_SIZE, type Contender, type Setup, UNLIMITED } from './contender.js';

export function open({ sinkUrl, tuned }: Setup): Contender {
  // Its queue has no option of its own.
  if (tuned) process.env.OTEL_BSP_MAX_QUEUE_SIZE = String(UNLIMITED);
  const url = `${sinkUrl}/api/public/otel/v1/traces`;
  const exporter = tuned ? new OTLPTraceExporter({ url, concurrencyLimit: UNLIMITED }) : undefined;
  const processor = new LangfuseSpanProcessor({
    baseUrl: sinkUrl,
    publicKey: 'bench',
    secretKey: 'bench',
    ...(exporter && { exporter, flushAt: BATCH_SIZE }),
  });
  setLangfuseTracerProvider(new BasicTracerProvider({ spanProcessors: [processor] }));
  return {
    async record(events) {
      for (const output of events) {
        startObservation('message.completed', { output }, { asType: 'event' });
      }
    },
    async flush() {
      await processor.forceFlush();
      await exporter?.forceFlush();
    },
  };
}
