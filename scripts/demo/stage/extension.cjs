const { commands } = require('vscode');

exports.activate = async () => {
  await commands.executeCommand('workbench.view.extension.hookwright');
  await commands.executeCommand('workbench.action.problems.focus');
  await commands.executeCommand('hookwright.showLifecycle');
};
