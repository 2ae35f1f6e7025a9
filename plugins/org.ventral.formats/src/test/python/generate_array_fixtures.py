"""Writes ../resources/arrays. Needs h5py (HDF5 2.0), hdf5plugin, netCDF4, scipy, hdf5storage and mat-io."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import h5py
import hdf5plugin
import hdf5storage
import matio
import netCDF4
import numpy as np
import scipy.io
import scipy.sparse

OUTPUT_DIRECTORY = Path(__file__).parent.parent / "resources" / "arrays"
IDS = ["b10", "café", "a"]
RESPONSES = np.arange(6.0).reshape(3, 2)


def write_chunk_layouts(path: Path, libver: str) -> None:
    """Every written value is its row-major index, and the fill value is -1."""
    early_allocation = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    early_allocation.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
    layouts: dict[str, dict[str, Any]] = {
        "single_chunk": {"chunks": (5, 7, 9), "compression": "gzip"},
        "implicit": {"maxshape": (6, 12, 15), "dcpl": early_allocation},
        "fixed": {},
        "fixed_larger_maxshape": {"maxshape": (6, 12, 15), "compression": "gzip", "shuffle": True},
        "unlimited_first": {"maxshape": (None, 12, 15)},
        "unlimited_middle": {"maxshape": (8, None, 15), "compression": "gzip", "fletcher32": True},
        "unlimited_last": {"maxshape": (5, 7, None), "compression": "lzf", "shuffle": True},
        "two_unlimited": {"maxshape": (None, 12, None), "compression": "gzip"},
    }
    values = np.arange(5 * 7 * 9).reshape(5, 7, 9)
    with h5py.File(path, "w", libver=libver) as file:
        for name, layout in layouts.items():
            options = {"shape": values.shape, "dtype": "i2", "chunks": (2, 3, 4), "fillvalue": -1} | layout
            file.create_dataset(f"full/{name}", **options)[...] = values
            file.create_dataset(f"partial/{name}", **options)[3:, :2, 5:] = values[3:, :2, 5:]
        for name, maxshape in {"fixed": (2, 70_000), "unlimited": (2, None)}.items():
            paged = file.create_dataset(
                f"paged/{name}", (2, 70_000), "i4", chunks=(1, 1), maxshape=maxshape, fillvalue=-1
            )
            for index in (3, 70_900, 139_999):
                paged[divmod(index, 70_000)] = index
        file.create_dataset("ids", data=IDS, chunks=(2,), maxshape=(None,), compression="lzf")
        file["fixed_length_ids"] = np.array([text.encode() for text in IDS])
        file["flags"] = np.array([True, False])


def write_unsupported(path: Path) -> None:
    with h5py.File(path, "w", libver="latest") as file:
        file["responses"] = RESPONSES
        file["responses"].attrs["complex"] = 1j
        file.create_dataset("zstd", data=RESPONSES, **hdf5plugin.Zstd())
        file.create_dataset("scaled", data=RESPONSES, scaleoffset=2)
        file.create_dataset("external", (3,), "f8", external=[("absent.bin", 0, 24)])
        file.create_virtual_dataset("virtual", h5py.VirtualLayout((3,), "f8"))
        file["compound"] = np.zeros(3, [("a", "i4"), ("b", "f8")])
        file["link"] = h5py.SoftLink("/responses")
    with h5py.File(path.with_name("unsupported_data.h5"), "w") as file:
        file.create_dataset("spikes", data=RESPONSES, **hdf5plugin.Zstd())
        file["eye_position"] = RESPONSES


def write_netcdf(path: Path) -> None:
    with netCDF4.Dataset(path, "w") as file:
        for name, length in {"x": 4, "presentation": 3, "length": 6}.items():
            file.createDimension(name, length)

        def add_variable(name: str, dtype: str, values: list[float], fill: Any = None, **attributes: Any) -> None:
            variable = file.createVariable(name, dtype, ("x",), fill_value=fill)
            variable.set_auto_maskandscale(False)
            for key, value in attributes.items():
                variable.setncattr(key, value)
            variable[: len(values)] = values

        for dtype in ("f4", "f8", "i2", "u2", "i4", "u4", "i8", "u8"):
            add_variable(f"default_{dtype}", dtype, [1, 2, 3])
        add_variable("bytes", "u1", [0, 1, 254, 255])
        add_variable("no_prefill", "f4", [1, 2, 3, netCDF4.default_fillvals["f4"]], fill=False)
        add_variable("fill", "i2", [1, -32767, 3], fill=-9)
        add_variable("missing", "f4", [1, -999.9, 3, 4], missing_value=np.float64(-999.9))
        add_variable("missing_list", "i4", [1, -1, -2], fill=-3, missing_value=np.int32([-1, -2]))
        add_variable("missing_text", "i4", [1, -99, 3, 4], missing_value="-99")
        add_variable("packed", "i2", [0, 2, -9, 4], missing_value=np.int16(-9), scale_factor=0.5, add_offset=10.0)
        add_variable("range", "i2", [-1, 0, 10, 11], valid_range=np.int16([0, 10]), scale_factor=2.0)
        add_variable("unpacked_range", "i2", [-1, 0, 10, 11], valid_range=[0.0, 20.0], scale_factor=2.0)
        add_variable("min_max", "f4", [-1, 0, 0.1, 1], valid_min=0.0, valid_max=0.1)
        add_variable("unsigned", "i1", [1, -128, -2, -1], fill=-1, _Unsigned="true")
        characters = np.array([text.encode() for text in IDS], "S6").view("S1").reshape(3, 6)
        for name in ("stimulus_id", "presentation"):
            file.createVariable(name, "S1", ("presentation", "length"))[:] = characters


def write_matlab() -> None:
    trials = np.zeros((2, 1, 2), [("rates", "O"), ("name", "O")])
    for index in range(4):
        trials[index % 2, 0, index // 2] = (np.array([[index, index + 0.5]]), f"t{index}")
    cells = np.empty((3, 1), object)
    ragged = np.empty((3, 1), object)
    for index in range(3):
        cells[index, 0] = IDS[index]
        ragged[index, 0] = np.zeros((1, index + 1))
    common = {
        "responses": RESPONSES,
        "trials": trials,
        "cells": cells,
        "ragged": ragged,
        "flags": np.array([[True, False]]),
        "spectrum": RESPONSES * 1j,
    }
    sparse = scipy.sparse.csc_matrix(np.eye(3, 4))
    scipy.io.savemat(OUTPUT_DIRECTORY / "values_v6.mat", common | {"rows": np.array(IDS), "spikes": sparse})
    scipy.io.savemat(
        OUTPUT_DIRECTORY / "values_v7.mat", common | {"rows": np.array(IDS), "spikes": sparse}, do_compression=True
    )
    path = OUTPUT_DIRECTORY / "values_v73.mat"
    hdf5storage.savemat(str(path), common, store_python_metadata=False, truncate_existing=True)
    with h5py.File(path, "a") as file:
        file["rows"] = np.array([[ord(character) for character in text.ljust(4)] for text in IDS], "u2").T
        file["rows"].attrs["MATLAB_class"] = np.bytes_("char")
        group = file.create_group("spikes")
        group.attrs.update(MATLAB_class=np.bytes_("double"), MATLAB_sparse=np.uint64(3))
        group.update(data=sparse.data, ir=sparse.indices.astype("u8"), jc=sparse.indptr.astype("u8"))
    for version in ("v7", "v7.3"):
        strings = {
            "title": np.array([["session"]], np.dtypes.StringDType()),
            "date": np.array([["2020-01-01"]], "datetime64[ms]"),
            "stimulus_id": np.array([IDS], np.dtypes.StringDType()),
        }
        matio.save_to_mat(str(OUTPUT_DIRECTORY / f"strings_{version.replace('.', '')}.mat"), strings, version=version)


def write_numpy(path: Path) -> None:
    np.savez_compressed(
        path,
        responses=RESPONSES,
        strings=np.array(IDS + IDS[:1] + [None], object),
        single=np.array(["a"], object),
        integers=np.array([7, 300, -70_000], object),
        many=np.array([f"id{index % 600}" for index in range(1_200)], object),
        paths=np.array([Path("a"), Path("b"), Path("c")], object),
        settings=np.array({"a": 1}),
        spectrum=RESPONSES * 1j,
    )


if __name__ == "__main__":
    with (
        TemporaryDirectory() as directory,
        zipfile.ZipFile(OUTPUT_DIRECTORY / "chunks.zip", "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for version in ("earliest", "v110", "latest"):
            write_chunk_layouts(Path(directory) / version, version)
            archive.write(Path(directory) / version, version)
    write_unsupported(OUTPUT_DIRECTORY / "unsupported.h5")
    write_netcdf(OUTPUT_DIRECTORY / "conventions.nc")
    write_matlab()
    write_numpy(OUTPUT_DIRECTORY / "objects.npz")
