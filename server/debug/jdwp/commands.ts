/** The commands that we use, as their set and number in the JDWP specification. */
export const COMMANDS = {
  'VirtualMachine.ClassesBySignature': [1, 2],
  'VirtualMachine.AllClasses': [1, 3],
  'VirtualMachine.AllThreads': [1, 4],
  'VirtualMachine.IDSizes': [1, 7],
  'VirtualMachine.Suspend': [1, 8],
  'VirtualMachine.Resume': [1, 9],
  'VirtualMachine.CreateString': [1, 11],
  'VirtualMachine.ClassPaths': [1, 13],
  'ReferenceType.Signature': [2, 1],
  'ReferenceType.Fields': [2, 4],
  'ReferenceType.Methods': [2, 5],
  'ReferenceType.GetValues': [2, 6],
  'ReferenceType.SourceFile': [2, 7],
  'ReferenceType.Interfaces': [2, 10],
  'ClassType.Superclass': [3, 1],
  'ClassType.InvokeMethod': [3, 3],
  'InterfaceType.InvokeMethod': [5, 1],
  'Method.LineTable': [6, 1],
  'Method.VariableTable': [6, 2],
  'ObjectReference.ReferenceType': [9, 1],
  'ObjectReference.GetValues': [9, 2],
  'ObjectReference.InvokeMethod': [9, 6],
  'ObjectReference.DisableCollection': [9, 7],
  'ObjectReference.EnableCollection': [9, 8],
  'StringReference.Value': [10, 1],
  'ThreadReference.Name': [11, 1],
  'ThreadReference.Resume': [11, 3],
  'ThreadReference.Frames': [11, 6],
  'ArrayReference.Length': [13, 1],
  'ArrayReference.GetValues': [13, 2],
  'EventRequest.Set': [15, 1],
  'EventRequest.Clear': [15, 2],
  'StackFrame.GetValues': [16, 1],
  'StackFrame.ThisObject': [16, 3],
} as const;

export type Command = keyof typeof COMMANDS;

const ERROR_NAMES: Record<number, string> = {
  10: 'INVALID_THREAD',
  13: 'THREAD_NOT_SUSPENDED',
  20: 'INVALID_OBJECT',
  21: 'INVALID_CLASS',
  22: 'CLASS_NOT_PREPARED',
  30: 'INVALID_FRAMEID',
  32: 'OPAQUE_FRAME',
  34: 'TYPE_MISMATCH',
  35: 'INVALID_SLOT',
  101: 'ABSENT_INFORMATION',
  112: 'VM_DEAD',
  511: 'NATIVE_METHOD',
};

export class JdwpError extends Error {
  readonly reason: string;

  constructor(command: Command, code: number) {
    const reason = ERROR_NAMES[code] ?? `error ${code}`;
    super(`${command}: ${reason}`);
    this.reason = reason;
  }
}

/** What every command fails with once the connection is closed. */
export const VM_DEAD = 112;

/** For a `catch`: gives the fallback for these reasons, and throws on for any other. */
export function ifFailsWith<T>(reasons: string[], fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof JdwpError && reasons.includes(error.reason)) return fallback;
    throw error;
  };
}
