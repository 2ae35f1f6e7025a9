"""Saves small networks of random weights with timm and Transformers, and the activations that those compute.

Usage: python generate_pretrained_fixtures.py DIRECTORY
Needs torch, torchvision, timm, transformers and pillow. PretrainedActivationsTest reads the result.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import timm
import torch
import transformers
from PIL import Image
from safetensors.torch import save_file
from timm.models._hub import save_config_for_hf
from timm.models.vgg import VGG

SAMPLE_COUNT = 24
SAMPLE_STRIDE = 7919
VIT = {"embed_dim": 8, "depth": 2, "num_heads": 2, "mlp_ratio": 2, "img_size": 32, "patch_size": 8}
RESNET = {"layers": [1, 2, 1, 1], "channels": [4, 4, 6, 8]}
TIMM_ARGUMENTS: dict[str, dict[str, Any]] = {
    "resnet18": RESNET,
    "resnext50d_32x4d": RESNET | {"cardinality": 2, "base_width": 32, "stem_width": 4},
    "convnext_tiny": {"depths": [1, 2, 1, 1], "dims": [4, 4, 6, 8]},
    "vit_base_patch16_224": VIT,
    "vit_base_patch16_clip_quickgelu_224": VIT,
    "vit_small_patch14_reg4_dinov2": VIT,
    "vit_medium_patch16_reg1_gap_256": VIT | {"qkv_bias": False},
    "deit_tiny_distilled_patch16_224": VIT,
}
ENCODER = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16, "patch_size": 8}
IMAGENET = {"image_mean": [0.485, 0.456, 0.406], "image_std": [0.229, 0.224, 0.225]}

Activations = dict[str, torch.Tensor]


def create_image() -> Image.Image:
    """The same formula is in PretrainedActivationsTest."""
    width, height = 61, 47
    levels = (
        (3 * x * x + 17 * y + 5 * x * y + 71 * c) % 256 for y in range(height) for x in range(width) for c in range(3)
    )
    return Image.frombytes("RGB", (width, height), bytes(levels))


def randomize_weights(model: torch.nn.Module, dtype: torch.dtype = torch.float32) -> None:
    """Makes every tensor matter, which zero biases and unit scales do not. The values are exact in dtype."""
    torch.manual_seed(0)
    for name, tensor in model.eval().state_dict().items():
        if not tensor.is_floating_point():
            continue
        if tensor.dim() == 1 and name.endswith(("weight", "running_var")):
            tensor.uniform_(0.5, 1.5)
        else:
            is_kernel = tensor.dim() > 1 and name.endswith("weight")
            tensor.normal_(0, 1.2 / tensor[0].numel() ** 0.5 if is_kernel else 0.3)
        tensor.copy_(tensor.to(dtype))


def compute_timm_activations(model: Any, image: Image.Image) -> Activations:
    activations: Activations = {}

    def create_hook(name: str) -> Callable[[Any, Any, torch.Tensor], None]:
        def store_output(_module: Any, _inputs: Any, output: torch.Tensor) -> None:
            is_channels_last = name.startswith("stages") and (name.endswith(".norm") or ".mlp" in name)
            activations[name] = (output.permute(0, 3, 1, 2) if is_channels_last else output).clone()

        return store_output

    for name, module in model.named_modules():
        if name == "pos_drop" or (name and not isinstance(module, torch.nn.Identity | torch.nn.Dropout)):
            module.register_forward_hook(create_hook(name))
    model(timm.data.create_transform(**timm.data.resolve_model_data_config(model))(image)[None])
    return activations


def compute_transformers_activations(model: Any, processor: Any, image: Image.Image) -> Activations:
    pixels = processor(images=image, return_tensors="pt")["pixel_values"]
    if model.config.model_type == "clip":
        output = model.vision_model(pixels, output_hidden_states=True)
        activations = {"fc_norm": output.pooler_output, "head": model.visual_projection(output.pooler_output)}
    else:
        output = model(pixels, output_hidden_states=True)
        activations = {}
        if "logits" in output:
            activations["fc" if model.config.model_type == "resnet" else "head"] = output.get(
                "cls_logits", output.logits
            )
        else:
            activations |= {"norm": output.last_hidden_state, "pool": output.pooler_output}
    for index, state in enumerate(output.hidden_states[1:]):
        activations[f"layer{index + 1}" if model.config.model_type == "resnet" else f"blocks.{index}"] = state
    return activations


def save_activations(directory: Path, activations: Activations) -> None:
    """Each layer's size, and then the values at the multiples of SAMPLE_STRIDE modulo that size."""
    lines = []
    for name, tensor in activations.items():
        values = tensor.flatten()
        samples = values[torch.arange(SAMPLE_COUNT) * SAMPLE_STRIDE % len(values)]
        lines.append(" ".join([name, str(len(values)), *(f"{value:.7g}" for value in samples)]) + "\n")
    (directory / "activations.txt").write_text("".join(lines))


def save_timm_model(directory: Path, model: Any, arguments: dict[str, Any], dtype: torch.dtype) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    randomize_weights(model, dtype)
    tensors = {
        name: value.to(dtype) if value.is_floating_point() else value for name, value in model.state_dict().items()
    }
    save_file(tensors, directory / "model.safetensors")
    save_config_for_hf(model, directory / "config.json", model_args=arguments)
    save_activations(directory, compute_timm_activations(model, create_image()))


def save_timm_models(root: Path) -> None:
    for architecture, arguments in TIMM_ARGUMENTS.items():
        size = arguments.get("img_size", 64)
        overlay = {"input_size": (3, size, size), "crop_pct": 0.9}
        model = timm.create_model(architecture, num_classes=5, pretrained_cfg_overlay=overlay, **arguments)
        save_timm_model(
            root / f"timm-{architecture}", model, arguments, torch.float16 if "resne" in architecture else torch.float32
        )
    for architecture, norm_layer in {"vgg11": None, "vgg11_bn": torch.nn.BatchNorm2d}.items():
        layers = [3, "M", 3, "M", 4, 4, "M", 4, "M", 3, "M"]
        vgg: Any = VGG(layers, num_classes=0, mlp_ratio=1 / 1024, norm_layer=norm_layer)
        vgg.pretrained_cfg = timm.get_pretrained_cfg(architecture).to_dict()
        save_timm_model(root / f"timm-{architecture}", vgg, {}, torch.bfloat16)


def create_transformers_models() -> dict[str, tuple[Any, Any]]:
    t = transformers
    square = {"height": 32, "width": 32}
    bit = t.BitImageProcessorPil(size={"shortest_edge": 37}, crop_size=square, **IMAGENET)
    resnet = {"embedding_size": 4, "hidden_sizes": [8, 8, 12, 16], "depths": [1, 2, 1, 1], "num_labels": 5}
    convnext = t.ConvNextImageProcessorPil(size={"shortest_edge": 64}, **IMAGENET)
    dinov2 = ENCODER | {"image_size": 56, "mlp_ratio": 2}
    text = {"vocab_size": 4, "hidden_size": 2, "intermediate_size": 2, "num_hidden_layers": 1, "num_attention_heads": 1}
    clip = t.CLIPConfig(text_config=text, vision_config=ENCODER | {"image_size": 32}, projection_dim=5)
    return {
        "resnet": (t.ResNetForImageClassification(t.ResNetConfig(**resnet)), convnext),
        "resnet-v1": (
            t.ResNetForImageClassification(
                t.ResNetConfig(**resnet, downsample_in_bottleneck=True, downsample_in_first_stage=True)
            ),
            convnext,
        ),
        "vit": (
            t.ViTForImageClassification(t.ViTConfig(**ENCODER, image_size=32, hidden_act="gelu_pytorch_tanh")),
            t.ViTImageProcessorPil(size=square),
        ),
        "deit": (
            t.DeiTForImageClassificationWithTeacher(t.DeiTConfig(**ENCODER, image_size=32)),
            t.DeiTImageProcessorPil(size={"height": 37, "width": 37}, crop_size=square),
        ),
        "dinov2": (t.Dinov2Model(t.Dinov2Config(**dinov2)), bit),
        "dinov2-registers": (t.Dinov2WithRegistersModel(t.Dinov2WithRegistersConfig(**dinov2)), bit),
        "clip": (t.CLIPModel(clip), t.CLIPImageProcessorPil(size={"shortest_edge": 32}, crop_size=square)),
    }


def save_transformers_models(root: Path) -> None:
    for name, (model, processor) in create_transformers_models().items():
        directory = root / f"transformers-{name}"
        randomize_weights(model)
        model.save_pretrained(directory, max_shard_size="8KB" if name == "vit" else "1GB")
        processor.save_pretrained(directory)
        save_activations(directory, compute_transformers_activations(model, processor, create_image()))


if __name__ == "__main__":
    with torch.no_grad():
        save_timm_models(Path(sys.argv[1]))
        save_transformers_models(Path(sys.argv[1]))
