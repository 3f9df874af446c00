import * as vscode from 'vscode';
import type { Monitor } from '../../monitor';
import { SECTIONS, type RowText, type Section } from '../../text/forUser/rows';
import { inSteadyOrder, successorOf, type Placed } from './steadyOrder';

export interface Action {
  run(): unknown;
  /** It leaves the list open. */
  readonly staysOpen?: boolean;
}

export type Button = vscode.QuickInputButton & Action;
export type Row = RowText & Placed & Action & { readonly section: Section; readonly buttons?: readonly Button[] };

const OFF = 'ThrashWatch is off, so no new writes show up here';

const SURFACE = 'the list';

/** How often the ages are looked at. */
const AGES_MS = 2000;

/** Shows rows in their sections, and keeps them true until it is closed or there are none left. */
export function showLiveList(
  monitor: Monitor,
  title: string,
  hint: string,
  rowsNow: () => Row[],
  onClose?: () => unknown,
): void {
  const picker = vscode.window.createQuickPick<Row | vscode.QuickPickItem>();
  let shown: Row[] = [];
  const fill = (): void => {
    const placeholder = monitor.view.settings.enabled ? hint : OFF;
    if (picker.placeholder !== placeholder) picker.placeholder = placeholder;
    const all = rowsNow();
    const sections = Object.entries(SECTIONS)
      .map(([name, { label }]) => ({
        label,
        rows: inSteadyOrder(
          all.filter(({ section }) => section === name),
          shown,
        ),
      }))
      .filter(({ rows }) => rows.length > 0);
    const next = sections.flatMap(({ rows }) => rows);
    if (next.length === 0) return picker.hide();
    if (JSON.stringify(next) === JSON.stringify(shown)) return;
    const selected = picker.activeItems[0] && successorOf(picker.activeItems[0] as Row, next);
    picker.items = sections.flatMap(({ label, rows }) => [
      { label, kind: vscode.QuickPickItemKind.Separator },
      ...rows,
    ]);
    if (selected) picker.activeItems = [selected];
    shown = next;
  };
  const act = monitor.guarded(SURFACE, (action: Action | undefined) => {
    if (!action?.staysOpen) picker.hide();
    return action?.run();
  });
  const refill = monitor.guarded(SURFACE, fill);

  const listener = monitor.onDidApply(SURFACE, fill);
  const timer = setInterval(refill, AGES_MS);
  Object.assign(picker, { title, matchOnDescription: true, keepScrollPosition: true });
  picker.onDidAccept(() => act(picker.selectedItems[0] as Row | undefined));
  picker.onDidTriggerItemButton(({ button }) => act(button as Button));
  const close = (): unknown => {
    clearInterval(timer);
    listener.dispose();
    picker.dispose();
    return onClose?.();
  };
  picker.onDidHide(monitor.guarded(SURFACE, close));
  refill();
  picker.show();
}
