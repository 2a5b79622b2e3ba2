// Runs in the browser: a chat that shows one view, through the package's own host bridge.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

window.mount = async ({ html, args, result, theme, takesContext }) => {
  const frame = document.body.appendChild(document.createElement('iframe'));
  frame.sandbox = 'allow-scripts';
  const told = { text: {} };
  const bridge = new AppBridge(
    null,
    { name: 'toolcast tests', version: '1' },
    { serverTools: {}, message: told, ...(takesContext && { updateModelContext: told }) },
    { hostContext: { theme } },
  );
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onmessage = async ({ content }) => window.tellModel('message', content);
  if (takesContext) bridge.onupdatemodelcontext = async ({ content }) => window.tellModel('context', content);
  bridge.onsizechange = ({ height }) => {
    frame.style.height = `${height}px`;
  };
  window.setTheme = (next) => bridge.sendHostContextChange({ theme: next });
  const ready = new Promise((resolve) => {
    bridge.oninitialized = resolve;
  });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await ready;
  await bridge.sendToolInput({ arguments: args });
  await bridge.sendToolResult(result);
};
