export { navigate } from 'wouter/use-hash-location';

export const paths = {
  exams: '/',
  import: '/import',
  settings: '/settings',
  questions: (examId: string): string => `/exam/${examId}`,
  review: (examId: string, questionId = ''): string => `/exam/${examId}/review/${encodeURIComponent(questionId)}`,
  runs: (examId: string, runId = ''): string => `/exam/${examId}/runs/${runId}`,
  export: (examId: string): string => `/exam/${examId}/export`,
};
