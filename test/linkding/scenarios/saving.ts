import { expect, test } from 'vitest';

const timeOf = ({ date_added }) => new Date(date_added).toISOString();

export function savingScenarios(): void {
  test('date_added is stored, from a date or a time with a zone', async ({ app, server }) => {
    const one = await server.write('create_bookmark', { url: app.url(), date_added: '2019-05-01' });
    const dates = ['2018-01-01T02:00:00.25+02:00', '2017-01-01t00:00:00z'];
    const many = await server.write('save_bookmarks', {
      bookmarks: dates.map((date_added) => ({ url: app.url(), date_added })),
      disable_scraping: true,
    });
    expect((await app.find(app.mark)).map(timeOf).sort()).toEqual([
      '2017-01-01T00:00:00.000Z',
      '2018-01-01T00:00:00.250Z',
      '2019-05-01T00:00:00.000Z',
    ]);
    expect([one.result.note, many.result.note]).toEqual([undefined, undefined]);
    await server.undo(many);
    expect(await app.find(app.mark)).toHaveLength(1);
  });

  test('a saved URL keeps its date in a list, and takes the new one when saved alone, until undone', async ({
    app,
    server,
  }) => {
    const saved = await app.save({ notes: 'N' });
    const dated = { url: saved.url, date_added: '2019-05-01' };
    await server.write('save_bookmarks', { bookmarks: [dated] });
    expect(await app.bookmark(saved.id)).toEqual(saved);
    const change = await server.write('create_bookmark', dated);
    expect(timeOf(await app.bookmark(saved.id))).toBe('2019-05-01T00:00:00.000Z');
    expect((await server.undo(change)).result.complete).toBe(true);
    expect(await app.bookmark(saved.id)).toMatchObject({ notes: 'N', date_added: saved.date_added });
  });

  test.for(['yesterday', '2021-02-30', '2021-01-01T10:00:00', '1700000000', '0202-01-01', '2999-01-01'])(
    'the date_added %s is refused, and nothing is saved',
    async (date_added, { app, server }) => {
      const bad = { url: app.url(), date_added };
      expect(await server.refuses('create_bookmark', bad)).toContain('date_added needs');
      expect(await server.refuses('save_bookmarks', { bookmarks: [{ url: app.url() }, bad] })).toContain(
        date_added,
      );
      expect(await app.find(app.mark)).toEqual([]);
    },
  );

  test.for([
    ['', '?utm_source=feed'],
    ['?utm_source=feed', ''],
    ['?id=7&utm_source=feed', '?fbclid=x&id=7'],
  ])('with "%s" saved, "%s" is saved with a warning', async ([had, given], { app, server }) => {
    const url = app.url();
    const { id } = await app.save({ url: url + had, is_archived: true });
    const warning = `This URL will duplicate bookmark ${id}, differing only by tracking parameters.`;
    const args = { url: url + given };
    const previewed = async (tool, more = {}) => (await server.ok(tool, { ...args, ...more })).warnings;
    expect(await previewed('create_bookmark')).toContain(warning);
    expect(await previewed('update_bookmark', { id: (await app.save()).id })).toContain(warning);
    expect(await previewed('update_bookmark', { id })).not.toContain(warning);
    expect((await server.write('save_bookmarks', { bookmarks: [args] })).warnings).toEqual([warning]);
    expect(await app.find(url)).toHaveLength(2);
  });

  test('among many pages of one path, only the same page is warned of or skipped', async ({
    app,
    server,
  }) => {
    const url = (query: string) => `${app.url('watch')}?${query}`;
    const saved = await app.saveMany(15, (index) => ({ url: url(`v=a-${index}&t=b+c`), notes: 'N' }));
    const urls = [
      't=b%20c&v=a%2D14',
      'v=a-13&t=b+c&utm_source=x',
      'v=new',
      'v=new&gclid=1',
      'v=other&utm_source=x',
    ];
    const { warnings, result } = await server.write('save_bookmarks', {
      bookmarks: urls.map((query) => ({ url: url(query) })),
      disable_scraping: true,
    });
    expect(result).toMatchObject({ created_count: 4, already_saved_ids: [saved[14].id] });
    expect(warnings.slice(1)).toEqual([
      `1 URL will duplicate bookmark ${saved[13].id}, differing only by tracking parameters.`,
      '1 URL will duplicate another in this call, differing only by tracking parameters.',
    ]);
    expect(await app.bookmark(saved[14].id)).toEqual(saved[14]);
  });

  test('a URL that differs from a saved one by its scheme is warned of too', async ({ app, server }) => {
    const { id, url } = await app.save();
    expect((await server.ok('create_bookmark', { url: url.replace('http', 'https') })).warnings).toContain(
      `This URL will duplicate bookmark ${id}, differing only by spelling, such as http or www.`,
    );
  });
}
