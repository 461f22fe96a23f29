/**
 * Hosts mypy's daemon, the server of `dmypy`, as the other end of a `JsonPeer`. Unlike the `dmypy` command, that costs
 * no Python start-up for each check, and can show the daemon texts that are not on disk.
 */
export const MYPY_WORKER = `
import sys
sys.path[:] = [folder for folder in sys.path if folder]  # Nothing is imported from the project.
import hashlib, json, os, re, tempfile, uuid
from mypy import dmypy_server, find_sources, fscache, main

answers, sys.stdout = sys.stdout, sys.stderr
overlay = {}

def stats_of(mode, size, time):
    return os.stat_result((mode, 0, 0, 1, 0, 0, size, time, time, time))

class Files(fscache.FileSystemCache):
    def read(self, path):
        text = overlay.get(os.path.abspath(path))
        return super().read(path) if text is None else text

    def hash_digest(self, path):
        return hashlib.sha1(self.read(path)).hexdigest()

    def listdir(self, path):
        shown = {os.path.basename(file) for file in overlay if os.path.dirname(file) == os.path.abspath(path)}
        return list(shown.union(super().listdir(path) if os.path.isdir(path) else [])) if shown else super().listdir(path)

    def stat_or_none(self, path):
        text = overlay.get(os.path.abspath(path)) if overlay else None
        if text is not None:
            return stats_of(0o100644, len(text), hash(text) % 2**50)
        try:
            stats = os.stat(path)
        except OSError:
            return None
        # The daemon compares whole seconds, and would miss a quick edit that keeps the size.
        return stats_of(stats.st_mode, stats.st_size, stats.st_mtime_ns // 1000)

    def stat(self, path):  # What mypy before 1.11 calls.
        return self.stat_or_none(path) or os.stat(path)

def find(flags, paths):
    files = Files()
    sources, options = main.process_options(flags, require_targets=False, server_options=True, fscache=files)
    if not sources:
        found = find_sources.create_source_list(paths, options, files, allow_empty_dir=True)
        # Two modules of one name would stop the whole check.
        sources = list({source.module: source for source in reversed(found)}.values())[::-1]
    return sources, options

def by_file(lines):
    errors = {}
    for line in lines:
        place = re.match(r'(.+?):[0-9][0-9:]* error: ', line)
        if place:
            errors.setdefault(os.path.abspath(place.group(1)), []).append(line)
    return errors

class Daemon:
    """Left to itself, the daemon checks all code that has an old error again after every edit. Here it does so on demand."""

    def __init__(self, options):
        self.only_named = options.follow_imports == 'silent'  # The daemon lacks this mode.
        if self.only_named:
            options.follow_imports = 'normal'
        options.report_dirs, options.junit_xml, options.use_fine_grained_cache = {}, None, False
        if hasattr(options, 'native_parser'):
            options.native_parser = False  # It reads from disk.
        self.server = dmypy_server.Server(options, os.path.join(tempfile.gettempdir(), uuid.uuid4().hex))
        self.server.fscache = Files()
        self.faulty = set()  # Files that had errors when they were last looked at.
        self.known = {}  # All the errors of some files, as they are now.
        self.blocker = None

    def catch_up(self, sources):
        """Gives the files in which the change made it find errors."""
        is_whole = self.server.fine_grained_manager is None
        was_blocked = self.blocker is not None
        if not is_whole and not was_blocked:
            self.server.fine_grained_manager.previous_targets_with_errors = set()
        if not is_whole:
            # The daemon refuses to load or unload what lies in its typeshed, and then crashes over it.
            self.server.fine_grained_manager.manager.options.abs_custom_typeshed_dir = os.path.abspath(os.devnull)
        result = self.server.check(list(sources), False, False, 10000)
        lines = (result['out'] + result['err']).splitlines()
        manager = self.server.fine_grained_manager
        self.blocker = (lines or [''])[0] if manager is None or manager.blocking_error else None
        self.named = {os.path.abspath(source.path or '') for source in sources}
        errors = by_file(lines)
        self.faulty.update(errors)
        self.known = errors if is_whole or self.blocker is not None else {}
        return list(self.faulty if was_blocked else errors)

    def errors_in(self, file):
        if file not in self.faulty or (self.only_named and file not in self.named):
            return []
        if file not in self.known and self.blocker is None:
            manager = self.server.fine_grained_manager
            manager.previous_targets_with_errors = set()
            modules = [(id, state.path) for id, state in manager.graph.items() if os.path.abspath(state.path or '') == file]
            self.known[file] = by_file(manager.update(modules, []) if modules else []).get(file, [])
            self.server.flush_caches()
            if not self.known[file]:
                self.faulty.remove(file)
        return self.known.get(file, [])

daemon, sources, missing, folder = None, [], set(), os.getcwd()
for line in sys.stdin.buffer:
    os.chdir(folder)
    request = json.loads(line)
    given = request['arguments']
    overlay = {source['file']: source['text'].encode() for source in given['overlay']}
    was_missing, missing = missing, {file for file in overlay if not os.path.exists(file)}
    if not daemon or given['filesMoved'] or missing != was_missing:
        sources, options = find(given['flags'], given['paths'])
    daemon = daemon or Daemon(options)
    body = {
        'touched': daemon.catch_up(sources) if given['changed'] else [],
        'errors': [daemon.errors_in(file) for file in given['files']],
        'blocker': daemon.blocker if daemon.server.fine_grained_manager is None else None,
    }
    # Windows lets no one rename or remove a process's working folder.
    os.chdir(os.sep)
    print(json.dumps({'request_seq': request['seq'], 'success': True, 'body': body}), file=answers, flush=True)
`;
