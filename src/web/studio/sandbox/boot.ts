/**
 * The only inline script that the studio's policy admits, by its hash. It runs the script that the studio sends. No policy
 * covers WebRTC, so that goes first, in the sandbox and in any frame that a game makes there.
 */
export const BOOT_SCRIPT = [
  'for(const name of Object.getOwnPropertyNames(self))if(name.includes("RTC"))delete self[name];',
  'onmessage=({data,ports,source})=>{if(source!==parent)return;onmessage=null;Function("studioPort",data)(ports[0])}',
].join('');
