import { createRoot } from 'react-dom/client';
import { App } from './app.js';
import { adoptKey, restoreKey } from './lib/access.js';
import { startRouting } from './lib/route.js';
import './styles/index.css';

restoreKey();
startRouting(adoptKey);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
