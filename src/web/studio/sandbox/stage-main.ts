// The script of the page inside the sandbox.
import { STYLE } from 'studio:stage';
import { expose } from 'comlink';
import { element } from '../../dom.ts';
import { Stage } from './stage.ts';

/** From boot.ts. */
declare const studioPort: MessagePort;

document.head.append(element('style', {}, STYLE));
expose(new Stage(), studioPort);
