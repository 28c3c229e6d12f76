"""Segmentation from a text prompt: a detector finds boxes in a picture, and SAM outlines what is in them."""

DETECTOR = "google/owlv2-base-patch16-ensemble"
MASK_MODEL = "facebook/sam2.1-hiera-small"
