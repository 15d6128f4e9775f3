// A process of its own, beside a tool that would not notice its owner's death. Its standard input is the tether:
// when that closes, as it does however the owner ends, it ends the tool and all that the tool started.
import treeKill from 'tree-kill';

process.on('SIGINT', () => undefined);
process.stdin.resume().on('close', () => treeKill(Number(process.argv[2]), 'SIGKILL'));
