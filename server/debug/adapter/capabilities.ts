import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { t } from '@vscode/l10n';

export function capabilities(): Dap.Capabilities {
  const byClass = {
    supportsCondition: true,
    conditionDescription: t('Class names, such as IllegalStateException, IOException'),
  };
  return {
    supportsConfigurationDoneRequest: true,
    supportsFunctionBreakpoints: true,
    supportsConditionalBreakpoints: true,
    supportsHitConditionalBreakpoints: true,
    supportsLogPoints: true,
    supportsEvaluateForHovers: true,
    supportsDelayedStackTraceLoading: true,
    supportsExceptionInfoRequest: true,
    supportsExceptionFilterOptions: true,
    supportsRestartRequest: true,
    exceptionBreakpointFilters: [
      { filter: 'uncaught', label: t('Uncaught Exceptions'), ...byClass },
      {
        filter: 'caught',
        label: t('Caught Exceptions'),
        description: t('Flink catches whatever fails a job. Edit the condition to name the classes to stop for.'),
        ...byClass,
      },
    ],
  };
}
