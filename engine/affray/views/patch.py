"""JSON Merge Patch (RFC 7396), for views, which hold no null."""

from typing import Any


def patch_between(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    patch = _additions(old, new)
    if not old.keys() <= new.keys():
        return dict.fromkeys(key for key in old if key not in new) | patch
    return patch


def update(view: dict[str, Any], parts: dict[str, Any]) -> dict[str, Any]:
    """Set some keys of a view, and give the patch that does the same."""
    patch = _additions(view, parts)
    view.update(parts)
    return patch


def patched(old: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    new = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        else:
            new[key] = patched(new.get(key), value)
    return new


def without_nulls(value: Any) -> Any:
    """In a merge patch, a null would mean that the key is gone."""
    if type(value) is dict:
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    if type(value) is list:
        return [without_nulls(item) for item in value if item is not None]
    return value


def _additions(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    patch = {}
    for key, value in new.items():
        before = old.get(key)
        if before is not value and before != value:
            patch[key] = patch_between(before, value) if type(before) is type(value) is dict else value
    return patch
