for (const blog of JSON.parse(document.getElementById("answer-data").textContent).blogs) {
  const item = document.createElement("li");
  item.textContent = `${blog.root}: ${blog.status}, ${blog.citations.length} links`;
  document.querySelector("ul").append(item);
}
