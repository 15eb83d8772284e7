// Makes the names of a report's files into links, where those files are sure to be beside it.
//
// A page cannot tell whether it is still in its folder or was mailed alone, so by itself it only
// names them. The workbench serves the whole folder, and shows the report in a frame. There each
// link is a download, so that it does not take the report's place.

// This is null in a frame of another site, such as a mail preview.
if (window.frameElement) {
  for (const where of document.querySelectorAll("[data-where]")) where.textContent = "Download";
  for (const name of document.querySelectorAll("[data-file]")) {
    const file = name.getAttribute("data-file") ?? "";
    const link = document.createElement("a");
    link.href = `./${encodeURIComponent(file)}`;
    link.download = file;
    link.textContent = name.textContent;
    name.replaceChildren(link);
  }
}
