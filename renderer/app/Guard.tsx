import { Button } from '@mantine/core';
import { Component, type ReactNode } from 'react';
import { Empty } from '../ui/states.tsx';

interface Props {
  place: string;
  children: ReactNode;
}

interface State {
  place: string;
  error: Error | null;
}

/** Keeps a fault in one screen from blanking the window. React offers this to classes only. */
export class Guard extends Component<Props, State> {
  override state: State = { place: this.props.place, error: null };

  static getDerivedStateFromError(error: Error): Partial<State> {
    return { error };
  }

  static getDerivedStateFromProps({ place }: Props, state: State): State {
    return place === state.place ? state : { place, error: null };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Empty title="This screen could not be shown" text={`Your work is saved. ${this.state.error.message}`}>
        <Button onClick={() => location.reload()}>Reload</Button>
      </Empty>
    );
  }
}
