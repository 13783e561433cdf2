import { createContext, type ComponentType, type ReactNode } from 'react';
import classes from './content.module.css';

export interface EmbedViews {
  Picture: ComponentType<{ url: string; alt: string }>;
  Link: ComponentType<{ url: string; children: ReactNode }>;
}

export const INERT: EmbedViews = {
  Picture: ({ alt }) => <span className={classes.placeholder}>Picture, not shown{alt && `: ${alt}`}</span>,
  Link: ({ url, children }) => <u title={url}>{children}</u>,
};

/** How prose draws what it only has the address of. Unless a page says otherwise, nothing is fetched or followed. */
export const Embeds = createContext(INERT);
