// The course's JupyterLab extension. launch.py adds it for one launch, and saving.py is its other half.
(() => {
  const SAVE_AFTER_MS = 2000;
  const savers = new Set();

  // Saves a document soon after it changes. JupyterLab's own autosave starts a save while the last is on its way,
  // and then takes that one for a change by another program. It also forgets what was typed during a save.
  function keepSaved(context, isAutosaveOn) {
    const { model } = context;
    const save = context.save.bind(context);
    let edits = 0;
    let lastSave = Promise.resolve();
    let timer = null;

    async function saveOnce() {
      const editsBefore = edits;
      await save();
      if (edits !== editsBefore) model.dirty = true;
    }
    context.save = () => (lastSave = lastSave.catch(() => {}).then(saveOnce));

    async function saveIfChanged() {
      await lastSave.catch(() => {});
      if (model.dirty && !context.isDisposed && context.contentsModel?.writable) await context.save();
    }

    function saveSoon() {
      timer ??= setTimeout(async () => {
        try {
          if (!isAutosaveOn()) return;
          await saveIfChanged();
        } finally {
          timer = null;
        }
        if (model.dirty && !context.isDisposed && context.contentsModel?.writable) saveSoon();
      }, SAVE_AFTER_MS);
    }

    model.contentChanged.connect(() => {
      edits += 1;
      saveSoon();
    });
    savers.add(saveIfChanged);
    context.disposed.connect(() => savers.delete(saveIfChanged));
  }

  const saveAll = () => Promise.all([...savers].map((saveIfChanged) => saveIfChanged()));

  // Before the server stops, it sends a message and waits for the answer.
  function saveWhenTheServerAsks(settings) {
    const socket = new WebSocket(`${settings.wsUrl}ssplsa/saving?token=${encodeURIComponent(settings.token)}`);
    socket.onmessage = () => saveAll().then(() => socket.send("saved"));
    socket.onclose = () => setTimeout(() => saveWhenTheServerAsks(settings), 5000);
  }

  // Run All jumps to the last cell, and no setting prevents it.
  function stayingPut(notebook, runAll) {
    const selected = notebook.activeCellIndex;
    notebook.scrollToItem = async () => {};
    const running = runAll();
    notebook.activeCellIndex = selected;
    delete notebook.scrollToItem;
    return running;
  }

  function activate({ commands, shell, serviceManager }) {
    const watched = new WeakSet();
    shell.currentChanged.connect(() => {
      const context = shell.currentWidget?.context;
      if (!context?.model || watched.has(context)) return;
      watched.add(context);
      keepSaved(context, () => commands.isToggled("docmanager:toggle-autosave"));
    });
    saveWhenTheServerAsks(serviceManager.serverSettings);

    const execute = commands.execute.bind(commands);
    commands.execute = (id, args) => {
      const notebook = shell.currentWidget?.content;
      if (id === "filemenu:shutdown") return saveAll().then(() => execute(id, args)); // it may close this page
      if (id === "notebook:run-all-cells" && notebook?.scrollToItem) return stayingPut(notebook, () => execute(id, args));
      return execute(id, args);
    };
  }

  const plugin = { id: "ssplsa:lab", autoStart: true, activate };
  (window._JUPYTERLAB ??= {}).ssplsa = { init() {}, get: async () => () => plugin };
})();
