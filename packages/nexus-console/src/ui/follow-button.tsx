import { Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { replaceParams } from '../lib/route.js';
import { Button } from './button.js';

/** Turns the route's `follow` parameter on and off. */
export function FollowButton({ on, show }: { on: boolean; show?: 'wide' }): ReactNode {
  const toggle = () => replaceParams({ follow: on ? '' : '1' });
  return <Button icon={Radio} label="Follow" show={show} aria-pressed={on} onClick={toggle} />;
}
