"""What the machine can do."""

import os
import platform
import sys

import torch


def precision_for(accelerator: object) -> str:
    """bf16 on a device that has it, for the trainer's choice of accelerator."""
    if accelerator in ("auto", "gpu"):
        accelerator = getattr(torch.accelerator.current_accelerator(True), "type", "cpu")
    is_known = accelerator == "cpu" or (accelerator == "cuda" and torch.cuda.is_available())
    return "bf16-mixed" if is_known and has_bf16(torch.device(str(accelerator))) else "32-true"


def has_bf16(device: torch.device) -> bool:
    """Whether bfloat16 runs natively. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    features = torch.cpu.get_capabilities()
    return device.type == "cpu" and bool(features.get("avx512_bf16") or features.get("amx_bf16"))


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    name = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    return f"{name}, {os.cpu_count()} cores"


def peak_memory_mb() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak // (2**20 if sys.platform == "darwin" else 2**10)
