import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { useCall } from '../core/queries.ts';
import { type CourseTab, paths } from '../core/routes.ts';
import { Loaded } from '../ui/states.tsx';
import { ChatScreen } from './chat/ChatScreen.tsx';
import { FaqScreen } from './faq/FaqScreen.tsx';
import { NotesScreen } from './faq/NotesScreen.tsx';
import { WaitingScreen } from './faq/WaitingScreen.tsx';
import { InsightsScreen } from './insights/InsightsScreen.tsx';
import { IntentsScreen } from './intents/IntentsScreen.tsx';
import { SiteScreen } from './site/SiteScreen.tsx';
import { TuningScreen } from './tuning/TuningScreen.tsx';

const SCREENS: Record<CourseTab, (props: { courseId: string }) => ReactNode> = {
  faq: FaqScreen,
  notes: NotesScreen,
  waiting: WaitingScreen,
  insights: InsightsScreen,
  chatbot: ChatScreen,
  intents: IntentsScreen,
  tuning: TuningScreen,
  students: SiteScreen,
};

export default function CourseScreens({ courseId, tab }: { courseId: string; tab: string }): ReactNode {
  const courses = useCall('listCourses', {});
  if (!Object.hasOwn(SCREENS, tab)) return <Redirect to={paths.course(courseId)} replace />;
  const Screen = SCREENS[tab as CourseTab];
  return <Loaded query={courses}>{() => <Screen courseId={courseId} />}</Loaded>;
}
