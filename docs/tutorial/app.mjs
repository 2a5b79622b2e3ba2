// Recipe Box 1.0, in memory, for the tutorial. Start it with a port: node app.mjs 4010
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const EMPTY = { steps: [], sourceUrl: '' };
const recipes = new Map([[1, { ...EMPTY, id: 1, title: 'Leek soup', steps: ['Slice.', 'Simmer.'] }]]);
let lastId = 1;

function save(id, draft) {
  // As in many real apps, a field that is left out is reset.
  recipes.set(id, { ...EMPTY, ...draft, id });
  return recipes.get(id);
}

async function answer(request) {
  if (request.headers.authorization !== 'Bearer tutorial-token') return [401, { message: 'Wrong token.' }];
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const id = Number(/^\/recipes\/(\d+)$/.exec(pathname)?.[1]);
  switch (`${request.method} ${recipes.has(id) ? '/recipes/{id}' : pathname}`) {
    case 'GET /me':
      return [200, { name: 'cook', apiToken: 'a-second-token' }];
    case 'GET /recipes':
      return [200, [...recipes.values()].filter(({ title }) => title.includes(searchParams.get('q') ?? ''))];
    case 'POST /recipes':
      return [201, save(++lastId, await json(request))];
    case 'GET /recipes/{id}':
      return [200, recipes.get(id)];
    case 'PUT /recipes/{id}':
      return [200, save(id, await json(request))];
    case 'DELETE /recipes/{id}':
      recipes.delete(id);
      return [204];
    default:
      return [404, { message: 'Not found.' }];
  }
}

createServer(async (request, response) => {
  const [status, body] = await answer(request).catch(() => [400, { message: 'The body is not JSON.' }]);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}).listen(Number(process.argv[2]), '127.0.0.1');
