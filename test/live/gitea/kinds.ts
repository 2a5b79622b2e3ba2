// Each kind of record that a test can make in Gitea, with the calls that create, edit and delete one.
import { generateKeyPairSync } from 'node:crypto';

export interface Edit {
  set: Record<string, unknown>;
  /** What the result says of undo. Without it, undo must restore. */
  says?: RegExp;
  /** The fields of the record that change, where they are not those of `set`. */
  changes?: string[];
  /** Where the record is afterwards, if the edit renames it. */
  movesTo?: string;
}

export interface Kind {
  /** The tool, and its arguments. */
  create: [string, object];
  /** Where Gitea shows the new record, and the arguments that pick it. */
  place(reply): [string, object];
  update?: string;
  edits?: Edit[];
  delete?: string;
  /** What the create says of undo. Without it, undo must delete the record. */
  createSays?: RegExp;
}

export const NO_WAY = /knows no way/;
const MAY_NOT = /will try to empty/;

function sshKey(): string {
  const { x } = generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' });
  const head = Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20', 'latin1');
  return `ssh-ed25519 ${Buffer.concat([head, Buffer.from(x, 'base64url')]).toString('base64')}`;
}

/** `scene` holds what the records are made in. */
export function kindsIn(scene): Record<string, Kind> {
  const { owner, repo, org, issue, comment, release, label, milestones, page } = scene;
  const at = { owner, repo };
  const base = `/repos/${owner}/${repo}`;
  const byId =
    (path: string, within: object = at, name = 'id') =>
    ({ id }): [string, object] => [`${path}/${id}`, { ...within, [name]: id }];
  const attachments = (path: string, within: object, [create, update, remove]: string[]): Kind => ({
    create: [create, { ...within, attachment: { filename: 'a.txt', data_base64: btoa('Hello') } }],
    place: byId(`${base}/${path}/assets`, within, 'attachment_id'),
    update,
    edits: [{ set: { name: 'b.txt' } }],
    delete: remove,
  });
  const variables = (path: string, within: object, scope: string): Kind => ({
    create: [
      `create_${scope}_variable`,
      { ...within, variablename: 'LEVEL', value: '1', description: 'Loud' },
    ],
    place: () => [`${path}/actions/variables/LEVEL`, { ...within, variablename: 'LEVEL' }],
    update: `update_${scope}_variable`,
    edits: [{ set: { value: '1' }, says: /does not show the earlier value/ }],
    delete: `delete_${scope}_variable`,
  });
  const labels = (path: string, within: object, scope: string): Kind => ({
    create: [
      `${scope}_create_label`,
      { ...within, name: 'a/b', color: '#aa0000', description: 'Red', exclusive: true },
    ],
    place: byId(`${path}/labels`, within),
    update: `${scope}_edit_label`,
    edits: [{ set: { name: 'c/d' } }, { set: { color: '#00bb00', is_archived: true } }],
    delete: `${scope}_delete_label`,
  });
  return {
    repository: {
      create: [
        'create_current_user_repo',
        { name: 'made', description: 'Made', private: true, auto_init: true },
      ],
      place: () => [`/repos/${owner}/made`, { owner, repo: 'made' }],
      update: 'repo_edit',
      edits: [
        { set: { description: 'Other' } },
        { set: { website: page }, says: MAY_NOT },
        { set: { private: false } },
        { set: { archived: true } },
        { set: { name: 'moved' }, changes: ['name', 'full_name'], movesTo: `/repos/${owner}/moved` },
        { set: { has_issues: false }, changes: ['has_issues', 'internal_tracker'] },
      ],
      delete: 'repo_delete',
    },
    "repository with its owner's name": {
      create: ['create_org_repo', { org, name: org }],
      place: () => [`/repos/${org}/${org}`, { owner: org, repo: org }],
      update: 'repo_edit',
      edits: [{ set: { name: 'moved' }, changes: ['name', 'full_name'], movesTo: `/repos/${org}/moved` }],
      delete: 'repo_delete',
    },
    issue: {
      create: [
        'issue_create_issue',
        { ...at, title: 'Leak', body: 'Drips', labels: [label], milestone: milestones[0] },
      ],
      place: ({ number }) => [`${base}/issues/${number}`, { ...at, index: number }],
      update: 'issue_edit_issue',
      edits: [
        { set: { title: 'Flood' } },
        { set: { body: 'Pours', state: 'closed' } },
        { set: { assignees: [owner] }, changes: ['assignees', 'assignee'] },
        { set: { milestone: milestones[1] } },
        { set: { milestone: 0 } },
        { set: { due_date: '2030-01-02T00:00:00Z' }, says: /no way to unset due_date/ },
        { set: { unset_due_date: true }, changes: ['due_date'], says: /does not show/ },
      ],
      delete: 'issue_delete',
    },
    comment: {
      create: ['issue_create_comment', { ...at, index: issue, body: 'Agreed' }],
      place: byId(`${base}/issues/comments`),
      update: 'issue_edit_comment',
      edits: [{ set: { body: 'Not so' } }],
      delete: 'issue_delete_comment',
    },
    label: labels(base, at, 'issue'),
    'label of an organisation': labels(`/orgs/${org}`, { org }, 'org'),
    milestone: {
      create: [
        'issue_create_milestone',
        { ...at, title: 'Soon', description: 'May', due_on: '2030-05-01T23:59:59Z' },
      ],
      place: ({ id }) => [`${base}/milestones/${id}`, { ...at, id: String(id) }],
      update: 'issue_edit_milestone',
      edits: [
        { set: { title: 'Later' } },
        { set: { state: 'closed' } },
        { set: { due_on: '2031-01-01T12:00:00Z' } },
      ],
      delete: 'issue_delete_milestone',
    },
    release: {
      create: ['repo_create_release', { ...at, tag_name: 'v2', name: 'Two', prerelease: true }],
      place: byId(`${base}/releases`),
      update: 'repo_edit_release',
      edits: [{ set: { name: 'Second' } }, { set: { prerelease: false } }],
      delete: 'repo_delete_release',
    },
    tag: {
      create: ['repo_create_tag', { ...at, tag_name: 'v3', message: 'Three' }],
      place: () => [`${base}/tags/v3`, { ...at, tag: 'v3' }],
      delete: 'repo_delete_tag',
    },
    branch: {
      create: ['repo_create_branch', { ...at, new_branch_name: 'topic' }],
      place: () => [`${base}/branches/topic`, { ...at, branch: 'topic' }],
      update: 'repo_rename_branch',
      edits: [{ set: { name: 'theme' }, movesTo: `${base}/branches/theme` }],
      delete: 'repo_delete_branch',
    },
    'branch protection': {
      create: [
        'repo_create_branch_protection',
        {
          ...at,
          rule_name: 'stable',
          required_approvals: 2,
          enable_push: true,
          enable_push_whitelist: true,
          push_whitelist_usernames: [owner],
        },
      ],
      place: () => [`${base}/branch_protections/stable`, { ...at, name: 'stable' }],
      update: 'repo_edit_branch_protection',
      edits: [
        { set: { required_approvals: 0 } },
        { set: { enable_status_check: true, status_check_contexts: ['ci'] } },
        { set: { enable_push: false }, changes: ['enable_push', 'enable_push_whitelist'] },
      ],
      delete: 'repo_delete_branch_protection',
    },
    'tag protection': {
      create: ['repo_create_tag_protection', { ...at, name_pattern: 'r*', whitelist_usernames: [owner] }],
      place: byId(`${base}/tag_protections`),
      update: 'repo_edit_tag_protection',
      edits: [{ set: { name_pattern: 's*' } }],
      delete: 'repo_delete_tag_protection',
    },
    // With webhooks off, only an administrator's can be made. It is never called.
    hook: {
      create: [
        'admin_create_hook',
        {
          type: 'gitea',
          config: { url: page, content_type: 'json' },
          events: ['push', 'fork'],
          branch_filter: 'main',
          authorization_header: 'Key 1',
          active: false,
        },
      ],
      place: byId('/admin/hooks', {}),
      update: 'admin_edit_hook',
      edits: [
        { set: { branch_filter: 'next' } },
        { set: { events: ['create', 'delete', 'fork'] } },
        { set: { config: { content_type: 'form' } } },
        { set: { authorization_header: 'Key 1' }, says: /cannot be written back/ },
      ],
      delete: 'admin_delete_hook',
    },
    'wiki page': {
      create: ['repo_create_wiki_page', { ...at, title: 'Guide', content_base64: btoa('Read me') }],
      place: () => [`${base}/wiki/page/Guide`, { ...at, pageName: 'Guide' }],
      update: 'repo_edit_wiki_page',
      edits: [
        { set: { content_base64: btoa('Read on') } },
        { set: { title: 'User manual' }, movesTo: `${base}/wiki/page/User-manual` },
      ],
      delete: 'repo_delete_wiki_page',
    },
    'pull request': {
      create: ['repo_create_pull_request', { ...at, title: 'Add', body: 'More', head: 'work', base: 'main' }],
      place: ({ number }) => [`${base}/pulls/${number}`, { ...at, index: number }],
      createSays: NO_WAY,
      update: 'repo_edit_pull_request',
      edits: [
        { set: { title: 'Add more', labels: [label] } },
        { set: { state: 'closed' } },
        { set: { milestone: milestones[0] }, says: /no way to unset milestone/ },
        { set: { base: 'main' }, says: /cannot be written back/ },
      ],
    },
    review: {
      create: ['repo_create_pull_review', { ...at, index: scene.pull, event: 'COMMENT', body: 'Fine' }],
      place: byId(`${base}/pulls/${scene.pull}/reviews`, { ...at, index: scene.pull }),
      delete: 'repo_delete_pull_review',
    },
    organisation: {
      create: [
        'org_create',
        {
          username: 'guild',
          full_name: 'The Guild',
          description: 'Smiths',
          location: 'Here',
          email: 'guild@example.com',
          visibility: 'private',
        },
      ],
      place: () => ['/orgs/guild', { org: 'guild' }],
      update: 'org_edit',
      edits: [{ set: { description: 'Bakers' } }, { set: { visibility: 'limited' } }],
      delete: 'org_delete',
    },
    team: {
      create: [
        'org_create_team',
        {
          org,
          name: 'crew',
          description: 'Rowers',
          permission: 'read',
          units_map: { 'repo.code': 'write' },
          can_create_org_repo: true,
        },
      ],
      place: byId('/teams', {}),
      update: 'org_edit_team',
      edits: [
        { set: { description: 'Sailors' } },
        { set: { name: 'gang' } },
        { set: { units_map: { 'repo.code': 'write' } }, says: /cannot be written back/ },
      ],
      delete: 'org_delete_team',
    },
    user: {
      create: [
        'admin_create_user',
        {
          username: 'kim',
          email: 'kim@example.com',
          password: 'a-long-Pass-1',
          full_name: 'Kim',
          login_name: 'kim',
        },
      ],
      place: () => ['/users/kim', { username: 'kim' }],
      update: 'admin_edit_user',
      edits: [
        { set: { login_name: 'kim', source_id: 0, full_name: 'Kim Lee' } },
        { set: { login_name: 'kim', source_id: 0, max_repo_creation: 3 }, says: /does not show/ },
      ],
      delete: 'admin_delete_user',
    },
    'public key': {
      create: ['user_current_post_key', { title: 'Laptop', key: sshKey() }],
      place: byId('/user/keys', {}),
      delete: 'user_current_delete_key',
    },
    'deploy key': {
      create: ['repo_create_key', { ...at, title: 'Robot', key: sshKey(), read_only: true }],
      place: byId(`${base}/keys`),
      delete: 'repo_delete_key',
    },
    'variable of a repository': variables(base, at, 'repo'),
    'variable of an organisation': variables(`/orgs/${org}`, { org }, 'org'),
    'variable of a user': variables('/user', {}, 'user'),
    'OAuth application': {
      create: [
        'user_create_o_auth2_application',
        { name: 'Reader', redirect_uris: [page], confidential_client: true },
      ],
      place: byId('/user/applications/oauth2', {}),
      update: 'user_update_o_auth2_application',
      edits: [{ set: { name: 'Writer' } }],
      delete: 'user_delete_o_auth2_application',
    },
    'attachment of an issue': attachments(`issues/${issue}`, { ...at, index: issue }, [
      'issue_create_issue_attachment',
      'issue_edit_issue_attachment',
      'issue_delete_issue_attachment',
    ]),
    'attachment of a comment': attachments(`issues/comments/${comment}`, { ...at, id: comment }, [
      'issue_create_issue_comment_attachment',
      'issue_edit_issue_comment_attachment',
      'issue_delete_issue_comment_attachment',
    ]),
    'attachment of a release': attachments(`releases/${release}`, { ...at, id: release }, [
      'repo_create_release_attachment',
      'repo_edit_release_attachment',
      'repo_delete_release_attachment',
    ]),
  };
}
