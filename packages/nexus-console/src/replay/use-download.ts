import { useEffect, useRef, useState } from 'react';
import { describeError, type Reader } from '../lib/api.js';
import { exportFileName, exportSession, type SessionScope } from '../lib/export-session.js';
import { formatCount, plural } from '../lib/format.js';

/** A browser reads the file some time after the click, and does not say when it has finished. */
const FILE_KEPT_MS = 60_000;

interface Download {
  label: string;
  running: boolean;
  notice: { tone: 'info' | 'error'; text: string } | undefined;
  /** Starts a download, or cancels the one that is running. */
  toggle(): void;
}

function save(file: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), FILE_KEPT_MS);
}

export function useDownload(reader: Reader, scope: SessionScope): Download {
  const [progress, setProgress] = useState<number>();
  const [notice, setNotice] = useState<Download['notice']>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);

  const start = async () => {
    controller.current = new AbortController();
    const { signal } = controller.current;
    setNotice(undefined);
    setProgress(0);
    try {
      const { file, events, withoutBody } = await exportSession(reader, scope, signal, setProgress);
      save(file, exportFileName(scope.sessionId));
      if (withoutBody > 0) {
        const text = `Downloaded ${plural(events, 'event')}, ${formatCount(withoutBody)} without a body.`;
        setNotice({ tone: 'info', text });
      }
    } catch (error) {
      const text = `Nothing was downloaded. ${describeError(error)}`;
      if (!signal.aborted) setNotice({ tone: 'error', text });
    } finally {
      setProgress(undefined);
    }
  };

  const running = progress !== undefined;
  return {
    label: running ? `Cancel (${formatCount(progress)} read)` : 'Download',
    running,
    notice,
    toggle: () => (running ? controller.current?.abort() : void start()),
  };
}
