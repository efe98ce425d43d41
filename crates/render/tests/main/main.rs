mod escaping;
mod pictures;
mod printing;
mod samples;
mod text_formats;
