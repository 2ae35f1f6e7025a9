"""Writes ../resources/recordings. Needs h5py, nibabel, pynwb and scipy.

Each `*.expected.csv` holds what those packages and NumPy compute from the file beside it.
"""

import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import h5py
import nibabel as nib
import numpy as np
import scipy.io
import scipy.signal
from numpy.typing import ArrayLike, NDArray
from pynwb import NWBHDF5IO, NWBFile
from pynwb.base import ImageReferences, Images
from pynwb.image import GrayscaleImage, ImageSeries, IndexSeries, RGBImage

OUTPUT_DIRECTORY = Path(__file__).parent.parent / "resources" / "recordings"
RANDOM = np.random.default_rng(0)
SHAPE = (4, 3, 2)
ONSETS = np.array([1.0, 1.3, 2.5, 4.0, 3.0])
IMAGE_INDICES = np.array([2, 0, 2, 1, 0], dtype=np.uint32)
IMAGE_NAMES = ["zebra", "cat", "house"]


def write_expected(name: str, values: ArrayLike) -> None:
    np.savetxt(OUTPUT_DIRECTORY / f"{name}.expected.csv", np.asarray(values), fmt="%.10g", delimiter=",")


def create_affine() -> NDArray[np.float64]:
    """Oblique and left-handed, so that every field of the qform matters."""
    affine = np.eye(4)
    affine[:3, :3] = nib.eulerangles.euler2mat(0.3, -0.2, 0.1) @ np.diag([-2.0, 2.5, 3.0])
    affine[:3, 3] = [30.5, -40.25, 7.0]
    return affine


def write_estimates() -> None:
    """Five volumes in each encoding, and an atlas with the labels 1 and 3."""
    affine = create_affine()
    estimates = RANDOM.normal(size=(*SHAPE, 5))
    atlas = RANDOM.choice([-1, 0, 1, 3], size=SHAPE).astype(np.int16)
    nib.save(nib.Nifti1Image(atlas, affine), OUTPUT_DIRECTORY / "atlas.nii.gz")
    nib.save(nib.Nifti1Image((atlas > 0).astype(np.uint8), affine), OUTPUT_DIRECTORY / "mask.nii.gz")
    images = {
        "nifti1.nii.gz": nib.Nifti1Image(estimates.astype(np.float32), affine),
        "nifti2.nii.gz": nib.Nifti2Image(estimates, affine),
        "big_endian_scaled.nii": nib.Nifti1Image(estimates, affine, nib.Nifti1Header(endianness=">")),
        "qform.nii": nib.Nifti1Image(estimates[:, :, :, np.newaxis], affine),
        "no_form.nii": nib.Nifti1Image(estimates, None),
    }
    images["big_endian_scaled.nii"].set_data_dtype(np.int16)
    images["big_endian_scaled.nii"].header.extensions.append(nib.nifti1.Nifti1Extension("comment", b"an extension"))
    images["qform.nii"].set_qform(affine, 1)
    images["qform.nii"].set_sform(None, 0)
    images["no_form.nii"].header.set_zooms((2, 3, 4, 1))
    for name, image in images.items():
        nib.save(image, OUTPUT_DIRECTORY / name)
        loaded: Any = nib.load(OUTPUT_DIRECTORY / name)
        data = loaded.get_fdata().reshape(*SHAPE, 5)
        write_expected(name, np.concatenate([data[atlas == 1], data[atlas == 3]]).T)
        write_expected(f"{name}.affine", loaded.affine[:3])


def write_time_series() -> None:
    """20 volumes of 2 s. With a delay of 4 s, the events cover whole volumes, parts of three, and one instant."""
    series = (1000 + np.arange(20) * 3 + RANDOM.normal(size=(*SHAPE, 20)) * 10).astype(np.float32)
    image = nib.Nifti1Image(series, create_affine())
    image.header.set_xyzt_units("mm", "msec")
    image.header.set_zooms((2, 2.5, 3, 2000))
    nib.save(image, OUTPUT_DIRECTORY / "bold.nii.gz")
    raw = series.reshape(-1, 20).astype(np.float64)
    detrended = scipy.signal.detrend(raw)
    for name, values in {"bold_raw": raw, "bold": detrended / detrended.std(axis=1, keepdims=True)}.items():
        partial = np.average(values[:, 7:10], axis=1, weights=[1, 2, 0.5])
        write_expected(name, [values[:, 2:5].mean(axis=1), partial, values[:, 15]])


def create_nwb(spike_times: list[NDArray[np.float64]]) -> NWBFile:
    """Unit 10 is in V4, and units 11 and 12 in IT. Unit 12 was observed only until 2.8 s."""
    nwb = NWBFile("A test session", "test", datetime(2020, 1, 1, tzinfo=UTC))
    group = nwb.create_electrode_group("probe", "A probe", "cortex", nwb.create_device("array"))
    for location in ["IT", "V4", "IT"]:
        nwb.add_electrode(group=group, location=location)
    for unit, (electrodes, stop) in enumerate([([1, 0], 9.0), ([0], 9.0), ([2], 2.8)]):
        nwb.add_unit(id=10 + unit, spike_times=spike_times[unit], electrodes=electrodes, obs_intervals=[[0.0, stop]])
    return nwb


def add_trials(nwb: NWBFile) -> None:
    nwb.add_trial_column("image_name", "The image")
    nwb.add_trial_column("contrast", "Its contrast")
    for onset, index in zip(ONSETS, IMAGE_INDICES, strict=True):
        name = f"{IMAGE_NAMES[index]}.png"
        nwb.add_trial(onset, onset + 0.2, tags=["a", "b"], image_name=name, contrast=onset / 10)


def write_nwb_files() -> None:
    """The same presentations in three representations. Image `i` is 6 rows by 8 columns, of level `10 * i + row`."""
    spike_times = [np.sort(RANDOM.uniform(0, 5, 400)) for _ in range(3)]
    edges = np.arange(-0.1, 0.41, 0.1)
    counts = np.array([[np.histogram(times, onset + edges)[0] for times in spike_times] for onset in ONSETS], float)
    counts[:, 2][ONSETS[:, np.newaxis] + edges[1:] > 2.8 + 1e-9] = np.nan
    write_expected("spike_bins", counts.transpose(0, 2, 1).reshape(-1, 3))
    write_expected("spike_counts", counts[:, :, 1:3].sum(axis=2))
    frames = (10 * np.arange(3)[:, None, None] + np.arange(6)[:, None] + np.zeros(8)).astype(np.uint8)
    for name in ["trials", "indexed_images", "frames"]:
        nwb = create_nwb(spike_times)
        order = np.argsort(ONSETS)
        series: dict[str, Any] = {"name": "shown", "data": IMAGE_INDICES[order], "timestamps": ONSETS[order]}
        if name in {"trials", "indexed_images"}:
            pictures = [GrayscaleImage(name=IMAGE_NAMES[index], data=frames[index]) for index in range(2)]
            pictures.append(RGBImage(name=IMAGE_NAMES[2], data=np.stack([frames[2]] * 3, axis=-1)))
            references = ImageReferences(name="order_of_images", data=pictures)
            images = Images(name="pictures", images=pictures, order_of_images=references)
            nwb.add_stimulus_template(images)
            if name == "trials":
                add_trials(nwb)
            else:
                nwb.add_stimulus(IndexSeries(**series, unit="N/A", indexed_images=images))
        else:
            nwb.add_stimulus(ImageSeries(**(series | {"data": frames[IMAGE_INDICES[order]]}), unit="n.a."))
        with NWBHDF5IO(OUTPUT_DIRECTORY / f"{name}.nwb", "w") as file:
            file.write(nwb, cache_spec=False)
    write_indexed_frames(frames)


def write_indexed_frames(frames: NDArray[np.uint8]) -> None:
    """The deprecated link from an IndexSeries to an ImageSeries, which pynwb reads but no longer writes."""
    path = shutil.copy(OUTPUT_DIRECTORY / "indexed_images.nwb", OUTPUT_DIRECTORY / "indexed_frames.nwb")
    with h5py.File(path, "r+") as file:
        del file["stimulus/presentation/shown/indexed_images"], file["stimulus/templates/pictures"]
        file["stimulus/templates/pictures/data"] = frames
        file["stimulus/presentation/shown/indexed_timeseries"] = h5py.SoftLink("/stimulus/templates/pictures")


def write_matlab_splits() -> None:
    """Column-major images of 16 x 16 pixels, of level `20 * image + row`. Test image 0 is image 4."""
    images = 20 * np.arange(6.0)[:, None, None] + np.arange(16)[:, None] + np.zeros(16)
    flattened = images.transpose(0, 2, 1).reshape(6, 256)
    responses = np.arange(18.0).reshape(6, 3)
    variables = {
        "stimTrn": flattened[:4],
        "stimTest": flattened[4:],
        "fmriTrn": responses[:4],
        "fmriTest": responses[4:],
    }
    scipy.io.savemat(OUTPUT_DIRECTORY / "splits.mat", variables, do_compression=True)


def write_roi_mappings() -> None:
    """The Algonauts 2023 kit stores its ROI names as pickled dictionaries."""
    mappings: dict[str, Any] = {
        "prf-visualrois": {0: "Unknown", 1: "V1v", 2: "V1d"},
        "streams": {0: "Unknown", 1: "early"},
    }
    for name, mapping in mappings.items():
        np.save(OUTPUT_DIRECTORY / f"mapping_{name}.npy", mapping)


if __name__ == "__main__":
    OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    write_estimates()
    write_time_series()
    write_nwb_files()
    write_matlab_splits()
    write_roi_mappings()
