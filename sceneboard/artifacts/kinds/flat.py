"""What the kinds that need no 3D view have in common: one file in, one file out, cached by content."""

import os
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sceneboard.artifacts.kinds.kind import ArtifactKind, PackedFile, PackJob
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache, Entry
from sceneboard.cache.batches import remember_batch
from sceneboard.executor import run_cached
from sceneboard.files import check_readable, contained, each_contained
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.wording import name_some


class FlatKind(ArtifactKind):
    """An artifact that the page shows in an element of its own, as it does a picture."""

    fix = "export it again."
    """What to tell the author of a file that cannot be read."""
    most_megabytes = 500
    threads = os.cpu_count() or 1
    """How many files may be in memory at once."""

    @abstractmethod
    def convert(self, data: bytes, cache: Cache) -> PackedFile:
        """Store what may be published as blobs. Raise a ValueError that says why, if the file is bad."""

    def convert_output(self, data: bytes, cache: Cache, path: Path) -> PackedFile:
        """`convert` for what a model made, which may need more. Of the path, only the suffix may count."""
        return self.convert(data, cache)

    def open(self, source: Source) -> object:
        """The file's bytes, unless a subclass decodes them."""
        with self.reading(source.use(source.path)) as data:
            return data

    def pack(self, paths: Sequence[Path], job: PackJob) -> dict[Path, PackedFile]:
        stored = each_contained(paths, job.root, job.problems)
        packed: dict[Path, PackedFile] = {}

        def pack_each() -> Entry:
            faults = Problems()
            jobs = {
                path: partial(self.pack_file, path, job.root, is_output=path in job.outputs)
                for path in stored
            }
            packed.update(run_cached(f"{self.id.capitalize()}s", jobs, job.cache, faults, self.threads))
            faults.raise_if_any()
            blobs = {blob: None for file in packed.values() for blob in file.blobs}
            return Entry(list(map(list, packed.values())), tuple(blobs))

        # If a file is bad, the batch is not kept, but `packed` already has the good ones.
        with job.problems.collecting():
            settings = (self.recipe, [path in job.outputs and path.suffix.lower() for path in stored])
            values = remember_batch(job.cache, self.id, stored.values(), settings, pack_each)
            packed = {path: PackedFile(*value) for path, value in zip(stored, values, strict=True)}

        warned = defaultdict(list)
        for path, file in packed.items():
            if file.warning:
                warned[file.warning].append(path)
        for warning, files in warned.items():
            job.problems.note(f"{warning} {name_some(files)}.")
        return packed

    def pack_file(self, path: Path, root: Path, cache: Cache, is_output: bool = False) -> PackedFile:
        """Pack one file under `root`, or raise an InputError. Safe to call from several threads."""

        def convert() -> Entry:
            with self.reading(path) as data:
                packed = self.convert_output(data, cache, path) if is_output else self.convert(data, cache)
            return Entry(list(packed), packed.blobs)

        key = (
            "flat",
            self.id,
            self.recipe,
            is_output and path.suffix.lower(),
            cache.file_hash(contained(path, root)),
        )
        return PackedFile(*cache.remember(key, convert).value)

    @contextmanager
    def reading(self, path: Path) -> Iterator[bytes]:
        """The file's bytes. A ValueError in the block becomes an InputError that names the file."""
        check_readable(path, self.most_megabytes)
        try:
            yield path.read_bytes()
        except ValueError as error:
            raise InputError(Problem(path, "", f"this cannot be read: {error}.", self.fix)) from error
