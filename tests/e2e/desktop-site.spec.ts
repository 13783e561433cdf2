import { browserAt, PASSWORD } from '../support/site.ts';
import { expect, test } from './support/desktop.ts';

test('the student site outlives the window, keeps the computer awake, and comes back with the app', async ({
  launch,
}) => {
  const { app, native, call } = await launch();
  const heard = await native.listen();
  const { courseId } = await call('createCourse', { name: 'Algorithms' });
  await call('saveFaqEntry', { courseId, question: 'How do I reset my password?', answer: 'Ask a teacher.' });
  await call('setSiteSettings', { courseId, reach: 'computer', port: 0 });
  await call('turnSite', { courseId, on: true });
  const { site, joinCode } = await call('getSite', { courseId });
  await expect.poll(native.isKeptAwake).toBe(true);

  await native.closeWindow();
  await expect.poll(heard).toEqual(['The student site is still on']);
  const student = browserAt(site.url);
  await student.call('register', { code: joinCode, name: 'A Student', username: 'student', password: PASSWORD });
  // It shares no word with the entry, so only the sentence model, in the site's own child, can find it.
  const { value } = await student.call('ask', { text: 'Forgot login credentials' });
  expect(value.matches).toMatchObject([{ answer: 'Ask a teacher.' }]);

  await app.close();
  await expect(fetch(site.url)).rejects.toThrow();
  const again = await launch();
  await expect.poll(async () => (await again.call('getSite', { courseId })).site.state).toBe('on');
  await again.call('turnSite', { courseId, on: false });
  await expect.poll(again.native.isKeptAwake).toBe(false);
});
