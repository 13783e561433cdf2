import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';

const closeButtonProps = { 'aria-label': 'Dismiss' };

/** One at a time: news of the last action replaces news of the one before. */
let latest = '';

export function tell(message: ReactNode): void {
  notifications.hide(latest);
  latest = notifications.show({ message, role: 'status', autoClose: 8000, closeButtonProps });
}

export function reportFailure(error: Error): void {
  notifications.show({ id: error.message, message: error.message, color: 'red', autoClose: false, closeButtonProps });
}
