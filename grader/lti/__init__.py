"""The tool's side of LTI 1.3, over pylti1p3: messages and services, with nothing stored."""
