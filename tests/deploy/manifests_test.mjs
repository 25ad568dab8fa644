// What can be told of docker/ without an engine or a cluster.

import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {mkdtempSync, readdirSync, readFileSync, rmSync} from 'node:fs';
import {createRequire} from 'node:module';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {env} from 'node:process';
import {test} from 'node:test';

import {parse, parseAllDocuments} from 'yaml';

const read = path => readFileSync(path, 'utf8');
const documents = text => parseAllDocuments(text).map(document => document.toJS());
const manifests = readdirSync('docker/kubernetes').flatMap(name =>
  documents(read(`docker/kubernetes/${name}`)),
);
const containerOf = (kind, name) =>
  manifests.find(each => each.kind === kind && each.metadata.name === name).spec.template.spec
    .containers[0];
const needing = program => ({
  skip: spawnSync(program, ['version']).status !== 0 && `${program} is not installed`,
});

function validate(manifest) {
  const {apiVersion, kind} = manifest;
  const Model = createRequire(import.meta.url)(`kubernetes-models/${apiVersion}/${kind}`)[kind];
  new Model(manifest).validate();
}

// The schemas let unknown fields pass, but only a known one can have the wrong type.
function check(manifest, part = manifest) {
  if (part === manifest) validate(manifest);
  for (const [key, value] of Object.entries(part)) {
    if (part === manifest && (key === 'apiVersion' || key === 'kind')) continue;
    part[key] = [[true]];
    assert.throws(() => validate(manifest), Error, `${manifest.kind} has no field ${key}`);
    part[key] = value;
    if (typeof value === 'object') check(manifest, value);
  }
}

test("the manifests fit Kubernetes's schemas", () => {
  assert.ok(manifests.length > 0);
  for (const manifest of manifests) check(manifest);
  assert.throws(() => check({apiVersion: 'v1', kind: 'Service', spec: {prots: []}}), /prots/);
});

test('the kustomization builds', needing('kustomize'), () => {
  const built = documents(execFileSync('kustomize', ['build', 'docker'], {encoding: 'utf8'}));
  for (const manifest of built) check(manifest);
  const config = built.find(each => each.kind === 'ConfigMap');
  assert.equal(config.data['haproxy.cfg'], read('docker/haproxy.cfg'));
});

test('Compose takes its files', needing('docker-compose'), () => {
  for (const file of ['docker/compose.yaml', 'docker/compose.cluster.yaml']) {
    const outcome = spawnSync('docker-compose', ['-f', file, 'config', '--quiet'], {
      env: {...env, KINEMA_TOKEN: 'token', POSTGRES_PASSWORD: 'password'},
    });
    assert.equal(outcome.status, 0, String(outcome.stderr));
  }
});

test('the server knows each variable that it is given', () => {
  const help = execFileSync('kinema-server', ['--help'], {encoding: 'utf8'});
  const names = [
    ...containerOf('Deployment', 'kinema').env.map(variable => variable.name),
    ...Object.keys(parse(read('docker/compose.cluster.yaml')).services.kinema.environment),
  ];
  for (const name of names.filter(each => each.startsWith('KINEMA_'))) {
    const flag = name.replace('KINEMA_', '--').replaceAll('_', '-').toLowerCase();
    assert.ok(help.includes(`${flag} `), name);
  }
});

test("the sweep bakes a file for each index, in the image's environment", context => {
  const bakes = mkdtempSync(join(tmpdir(), 'kinema-bakes-'));
  context.after(() => rmSync(bakes, {recursive: true}));
  const {command, env: variables} = containerOf('Job', 'kinema-sweep');
  const image = [...read('docker/Dockerfile').matchAll(/\b(KINEMA_\w+)=(\S+)/g)];
  const bake = index => {
    execFileSync(command[0], command.slice(1), {
      env: {
        PATH: env.PATH,
        ...Object.fromEntries(image.map(([, name, value]) => [name, value])),
        ...Object.fromEntries(variables.map(({name, value}) => [name, value])),
        BAKES: bakes,
        JOB_COMPLETION_INDEX: String(index),
      },
    });
    return readFileSync(join(bakes, `flag-${2 + 2 * index}.glb`));
  };
  const first = bake(0);
  assert.ok(!first.equals(bake(7)));
  assert.ok(first.equals(bake(0)));
});
