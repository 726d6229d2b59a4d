// The builds put this in place of Shiki and the diff library's themes: megabytes that the page never loads.
export {};
