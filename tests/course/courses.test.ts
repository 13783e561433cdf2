import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/core.ts';

test('courses are kept apart, renamed, and erased with their folder', async () => {
  const { call, dataDir } = openApp();
  const physics = await call('createCourse', { name: 'Physics' });
  const { courseId } = await call('createCourse', { name: 'Algebra' });
  await expect(call('createCourse', { name: ' physics' })).rejects.toThrow('already a course called “Physics”');
  await call('nameCourse', { courseId, name: 'ALGEBRA' });
  await call('deleteCourse', physics);
  expect(await openApp(dataDir).call('listCourses')).toEqual([{ id: courseId, name: 'ALGEBRA' }]);
  expect(readdirSync(join(dataDir, 'courses'))).toEqual([courseId]);
});

test('a course is named by its id, never by a path', async () => {
  const { call } = openApp();
  const { courseId } = await call('createCourse', { name: 'Physics' });
  await expect(call('deleteCourse', { courseId: `../courses/${courseId}` })).rejects.toThrow('has been deleted');
  expect(await call('listCourses')).toHaveLength(1);
});
