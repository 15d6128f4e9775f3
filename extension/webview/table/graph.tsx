import { t } from '@vscode/l10n';
import { Chip, fateText, Legend, More } from './chips';
import type { Act, Graph } from './messages';

/** From the snapshot, through its lists and manifests, to the data files. */
export function GraphPane({ graph: { snapshot, lists, index }, act }: { graph: Graph; act: Act }) {
  const opener = (name: string) => ({ name, onClick: () => act({ type: 'open', name }) });
  return (
    <>
      <Legend fates={['new', 'kept', 'removed', 'gone']} />
      <div class="graph">
        <Chip name={snapshot} fate="new" onClick={() => act({ type: 'openSnapshot' })} />
        <ul>
          {lists.map(({ name, role, manifests }) => (
            <li key={name}>
              <Chip {...opener(name)} fate="new">
                {role}
              </Chip>
              <ul>
                {manifests.shown.map(({ name: manifest, isNew, files }) => (
                  <li key={manifest}>
                    <Chip {...opener(manifest)} fate={isNew ? 'new' : 'kept'}>
                      {fateText(isNew ? 'new' : 'kept')}
                    </Chip>
                    <ul>
                      {files.shown.map((file, at) => (
                        <li key={at}>
                          <Chip {...opener(file.name)} fate={file.fate}>{`${file.action} · ${file.facts}`}</Chip>
                        </li>
                      ))}
                      <More count={files.more} />
                    </ul>
                  </li>
                ))}
                <More count={manifests.more} />
              </ul>
            </li>
          ))}
          {index && (
            <li>
              <Chip {...opener(index)} fate="kept">
                {t('index manifest')}
              </Chip>
            </li>
          )}
        </ul>
      </div>
    </>
  );
}
