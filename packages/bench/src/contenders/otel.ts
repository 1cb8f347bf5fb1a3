import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { BATCH_SIZE, type Contender, type Setup, UNLIMITED } from './contender.js';

export function open({ sinkUrl, tuned }: Setup): Contender {
  const exporter = new OTLPTraceExporter({
    url: `${sinkUrl}/v1/traces`,
    // A flush starts all its batches at once, and those past this limit are dropped.
    ...(tuned && { concurrencyLimit: UNLIMITED }),
  });
  const batching = tuned ? { maxQueueSize: UNLIMITED, maxExportBatchSize: BATCH_SIZE } : {};
  const provider = new BasicTracerProvider({
    spanProcessors: [new BatchSpanProcessor(exporter, batching)],
  });
  const tracer = provider.getTracer('bench');
  return {
    async record(events) {
      for (const event of events) {
        const attributes = { 'session.id': 'session-0', 'gen_ai.message': JSON.stringify(event) };
        tracer.startSpan('message.completed', { attributes }).end();
      }
    },
    async flush() {
      await provider.forceFlush();
      await exporter.forceFlush();
    },
  };
}
