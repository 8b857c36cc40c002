from cmtrees.core.validation import check_name

__all__ = ["check_name"]
