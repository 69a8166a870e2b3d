// What a package says of its parts: a bill of materials for programs, and the licences for people.
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { root } from '../setup/step.ts';
import { componentsOf, type Component } from './components.ts';
import { stemOf, type Edition } from './edition.ts';

export const BILL_FILE = 'bill-of-materials.cdx.json';
export const LICENCES_FILE = 'third-party-licences.txt';

/** CycloneDX 1.6. */
function billOfMaterials({ name }: Edition, components: Component[]): object {
  return {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    serialNumber: `urn:uuid:${randomUUID()}`,
    version: 1,
    metadata: {
      timestamp: new Date().toISOString(),
      component: {
        type: 'application',
        'bom-ref': name,
        name,
        version: manifest.version,
        licenses: [{ license: { id: manifest.license } }],
      },
    },
    components: components.map(({ name, version, purl, licence, hash }) => ({
      type: 'library',
      'bom-ref': purl,
      name,
      version,
      purl,
      licenses: licence && [{ license: { name: licence } }],
      hashes: hash && [hash],
    })),
    dependencies: [{ ref: name, dependsOn: components.map(({ purl }) => purl) }],
  };
}

function licences({ productName }: Edition, components: Component[]): string {
  const sections = components.map(({ name, version, purl, licence, licenceFiles }) => {
    const texts = new Set(licenceFiles.map((file) => readFileSync(file, 'utf8').trim()));
    return [
      `${'='.repeat(80)}\n${name} ${version}${licence ? ` (${licence})` : ''}\n${purl}`,
      ...(texts.size > 0 ? texts : ['No licence file came with it. Its maker names the licence above.']),
    ].join('\n\n');
  });
  const opening = `${productName} ${manifest.version} contains the software below. Chromium's licences are in LICENSES.chromium.html.`;
  const notice = readFileSync(join(root, 'resources/vocabularies/core/NOTICE.txt'), 'utf8').trim();
  const vocabulary = `${'='.repeat(80)}\nThe core vocabulary\n\n${notice}`;
  return `${[opening, ...sections, vocabulary].join('\n\n')}\n`;
}

/** Into the package, and beside its installers. */
export function writeNotices(edition: Edition, resources: string): void {
  const components = componentsOf(edition);
  for (const [name, text] of [
    [BILL_FILE, `${JSON.stringify(billOfMaterials(edition, components), null, 2)}\n`],
    [LICENCES_FILE, licences(edition, components)],
  ]) {
    writeFileSync(join(resources, name), text);
    writeFileSync(join(edition.output, `${stemOf(edition)}-${name}`), text);
  }
}
