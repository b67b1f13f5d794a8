// What `#path` means in Node. It stands apart from the Host so that printing a message loads no compiler.
export { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
